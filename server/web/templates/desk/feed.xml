<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{ address }}/rulings/feed.atom</id>
  <title>Rulings by {{ publisher }}</title>
  <link rel="self" href="{{ address }}/rulings/feed.atom"/>
  <updated>{{ entries[0][1].at.isoformat() if entries else "1970-01-01T00:00:00Z" }}</updated>
  <author><name>{{ publisher }}</name></author>
  {%- for identifier, ruling in entries %}
  <entry>
    <id>{{ identifier }}</id>
    <title>{{ "A ruling was withdrawn" if ruling.withdrawn else ruling.rating_name ~ ": " ~ ruling.claim }}</title>
    <link href="{{ address }}{{ ruling.path }}"/>
    <updated>{{ ruling.at.isoformat() }}</updated>
    {% if not ruling.withdrawn %}<summary>{{ ruling.why }}</summary>{% endif %}
  </entry>
  {%- endfor %}
</feed>
