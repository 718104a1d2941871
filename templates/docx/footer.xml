<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:ftr xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:p><w:pPr><w:pStyle w:val="Footer"/></w:pPr>{{ document.footer }}<w:r><w:tab/></w:r>
{% for before, field in [("Page ", "PAGE"), (" of ", "NUMPAGES")] %}
{{ before }}<w:fldSimple w:instr="{{ field | plain }}"><w:r><w:t>1</w:t></w:r></w:fldSimple>
{% endfor %}
</w:p>
</w:ftr>
