<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:numbering xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
{% for is_numbered in [false, true] %}
<w:abstractNum w:abstractNumId="{{ loop.index0 }}">
{% for level in range(9) %}
<w:lvl w:ilvl="{{ level }}"><w:start w:val="1"/>{% if is_numbered %}<w:numFmt w:val="decimal"/><w:lvlText w:val="%{{ level + 1 }}."/>{% else %}<w:numFmt w:val="bullet"/><w:lvlText w:val="•"/>{% endif %}<w:lvlJc w:val="left"/><w:pPr><w:ind w:left="{{ 340 * (level + 1) }}" w:hanging="340"/></w:pPr></w:lvl>
{% endfor %}
</w:abstractNum>
{% endfor %}
{% for is_numbered, level in lists %}
<w:num w:numId="{{ loop.index }}"><w:abstractNumId w:val="{{ is_numbered | int }}"/><w:lvlOverride w:ilvl="{{ level }}"><w:startOverride w:val="1"/></w:lvlOverride></w:num>
{% endfor %}
</w:numbering>
