<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
{% for part in ["styles", "numbering", "settings", "footer1"] %}
<Relationship Id="{{ part | plain }}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{{ part.rstrip("1") | plain }}" Target="{{ part | plain }}.xml"/>
{% endfor %}
{% for file in media %}
<Relationship Id="{{ file.partition(".")[0] | plain }}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/image" Target="media/{{ file | plain }}"/>
{% endfor %}
</Relationships>
