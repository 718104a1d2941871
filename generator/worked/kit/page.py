"""The blocks and the running text that a kind writes."""

from worked.document.bar_picture import Bars, Series
from worked.document.blocks import Block, Blocks, Equation, Items, Paragraph, RuleLine, Rules, Table, Verbatim
from worked.document.figure import Box, Drawing, Figure, Figures, Label, Picture, Stroke
from worked.document.grid import Cell, Entry, Grid, Move
from worked.document.inline import NO_TEXT, Math, Styled, Text, joined, math, plain
from worked.document.tree_picture import Node

__all__ = [
    "NO_TEXT",
    "Bars",
    "Block",
    "Blocks",
    "Box",
    "Cell",
    "Drawing",
    "Entry",
    "Equation",
    "Figure",
    "Figures",
    "Grid",
    "Items",
    "Label",
    "Math",
    "Move",
    "Node",
    "Paragraph",
    "Picture",
    "RuleLine",
    "Rules",
    "Series",
    "Stroke",
    "Styled",
    "Table",
    "Text",
    "Verbatim",
    "joined",
    "math",
    "plain",
]
