<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{% from "parts.docx" import text_width %}
{% set accent %}<w:color w:val="1D4E89"/>{% endset %}
{% set faint %}<w:color w:val="595959"/>{% endset %}
{% set centred %}<w:jc w:val="center"/>{% endset %}
{% set in_head = centred if document.type == "exam" else "" %}
{% set marks_tab %}<w:tabs><w:tab w:val="right" w:pos="{{ text_width(document) }}"/></w:tabs>{% endset %}
{% macro size(points) %}<w:sz w:val="{{ (2 * points) | int }}"/><w:szCs w:val="{{ (2 * points) | int }}"/>{% endmacro %}
{% macro spacing(before, after) %}<w:spacing w:before="{{ before }}" w:after="{{ after }}"/>{% endmacro %}
{% macro rule(side, eighths, colour="auto", gap=0) %}<w:{{ side | plain }} w:val="single" w:sz="{{ eighths }}" w:space="{{ gap }}" w:color="{{ colour | plain }}"/>{% endmacro %}
{% macro style(name, base="Normal") %}
<w:style w:type="paragraph" w:styleId="{{ name | title | replace(" ", "") | plain }}"><w:name w:val="{{ name | plain }}"/><w:basedOn w:val="{{ base | plain }}"/><w:qFormat/>{{ caller() }}</w:style>
{% endmacro %}
{% macro table_style(name, gap) %}
<w:style w:type="table" w:styleId="{{ name | plain }}"><w:name w:val="{{ name | plain }}"/><w:tblPr>{{ caller() }}<w:tblCellMar><w:left w:w="{{ gap }}" w:type="dxa"/><w:right w:w="{{ gap }}" w:type="dxa"/></w:tblCellMar></w:tblPr></w:style>
{% endmacro %}
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:cs="Times New Roman"/>{{ size({"questions": 10, "solutions": 11}.get(document.view, 9.5)) }}<w:lang w:val="en-GB"/></w:rPr></w:rPrDefault></w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/><w:pPr>{{ spacing(20, 20) if document.is_compact else spacing(0, 100) }}</w:pPr></w:style>
{% call style("Institution") %}<w:pPr>{{ in_head }}</w:pPr><w:rPr><w:b/>{{ size(13) }}</w:rPr>{% endcall %}
{% call style("Title") %}<w:pPr>{{ spacing(60, 60) }}{{ in_head }}</w:pPr><w:rPr><w:b/>{{ size(15 if document.is_compact else 19) }}</w:rPr>{% endcall %}
{% call style("Subtitle") %}<w:pPr>{{ in_head }}</w:pPr><w:rPr>{{ faint }}</w:rPr>{% endcall %}
{% call style("Facts") %}<w:pPr>{{ spacing(100, 60) }}{{ in_head }}</w:pPr>{% endcall %}
{% call style("Head Rule") %}<w:pPr><w:pBdr>{{ rule("bottom", 12, "1D4E89") }}</w:pBdr><w:spacing w:before="0" w:after="100" w:line="80" w:lineRule="exact"/></w:pPr>{% endcall %}
{% call style("heading 1") %}<w:pPr><w:keepNext/><w:shd w:val="clear" w:color="auto" w:fill="E8EDF3"/>{{ marks_tab }}{{ spacing(160, 60) }}<w:outlineLvl w:val="0"/></w:pPr><w:rPr><w:b/>{{ size(11.5 if document.is_compact else 14) }}</w:rPr>{% endcall %}
{% call style("heading 2") %}<w:pPr><w:keepNext/><w:pBdr>{{ rule("bottom", 4, "A6A6A6", 2) }}</w:pBdr>{{ marks_tab }}{{ spacing(320, 120) }}<w:outlineLvl w:val="1"/></w:pPr><w:rPr><w:b/>{{ accent }}{{ size(11.5 if document.is_compact else 13) }}</w:rPr>{% endcall %}
{% call style("heading 3") %}<w:pPr><w:keepNext/>{{ spacing(140, 60) }}<w:outlineLvl w:val="2"/></w:pPr><w:rPr><w:b/>{{ accent }}</w:rPr>{% endcall %}
{% call style("heading 4") %}<w:pPr><w:keepNext/>{{ spacing(120, 60) }}<w:outlineLvl w:val="3"/></w:pPr><w:rPr><w:b/></w:rPr>{% endcall %}
{% call style("Instruction") %}<w:pPr><w:keepNext/></w:pPr><w:rPr><w:i/></w:rPr>{% endcall %}
{% call style("Label") %}<w:rPr><w:b/></w:rPr>{% endcall %}
{% call style("Or", "Label") %}<w:pPr>{{ centred }}</w:pPr>{% endcall %}
{% call style("Marks") %}<w:pPr>{{ centred }}</w:pPr>{% endcall %}
{% call style("Marked Step") %}<w:pPr>{{ spacing(0, 0) }}<w:ind w:left="480" w:hanging="480"/></w:pPr>{% endcall %}
{% call style("List Paragraph") %}<w:pPr>{{ spacing(20, 40) }}</w:pPr>{% endcall %}
{% call style("Equation") %}<w:pPr><w:ind w:left="340"/></w:pPr>{% endcall %}
{% call style("Equation Continued") %}<w:pPr><w:ind w:left="680"/></w:pPr>{% endcall %}
{% call style("As Typed") %}<w:pPr><w:pBdr>{{ rule("left", 4, "A6A6A6", 8) }}</w:pBdr><w:ind w:left="540" w:hanging="340"/><w:contextualSpacing/></w:pPr>{% endcall %}
{% call style("caption") %}<w:pPr>{{ centred }}</w:pPr><w:rPr>{{ size(9) }}</w:rPr>{% endcall %}
{% call style("Picture") %}<w:pPr>{{ centred }}</w:pPr>{% endcall %}
{% for name, points in [("Table Text", 9), ("Table Small", 7), ("Table Tiny", 5)] %}
{% call style(name) %}<w:pPr>{{ spacing(10, 10) }}</w:pPr><w:rPr>{{ size(points) }}</w:rPr>{% endcall %}
{% endfor %}
{% call style("Gap") %}<w:pPr><w:spacing w:before="0" w:after="0" w:line="{{ 40 if document.is_compact else 140 }}" w:lineRule="exact"/></w:pPr>{% endcall %}
{% call style("Room") %}<w:pPr><w:spacing w:before="0" w:after="0" w:line="425" w:lineRule="exact"/></w:pPr>{% endcall %}
{% call style("footer") %}<w:pPr>{{ marks_tab }}</w:pPr><w:rPr>{{ faint }}{{ size(8.5) }}</w:rPr>{% endcall %}
<w:style w:type="character" w:styleId="Hyperlink"><w:name w:val="Hyperlink"/><w:rPr>{{ accent }}<w:u w:val="single"/></w:rPr></w:style>
{% call table_style("Layout", 40) %}{% endcall %}
{% call table_style("Ruled", 90) %}<w:tblBorders>{{ rule("top", 8) }}{{ rule("bottom", 8) }}</w:tblBorders>{% endcall %}
{% call table_style("FinalAnswer", 140) %}<w:tblBorders>{{ rule("left", 18, "1D4E89") }}</w:tblBorders>{% endcall %}
</w:styles>
