"""A small study site for tests."""

from textwrap import dedent

from support.specs import worked

SPECS = {
    "smoothing/counts": """
        title: Adjusted counts
        course: NLP 101
        defaults: {kind: adjusted-count, N: 20, V: 5}
        problems:
          - {title: A frequent word, c: 10}
          - {title: An unseen word, c: 0}
          - {title: A huge corpus, N: 2999999999995, c: 0, find: probability}
    """,
    "parsing/stars": """
        title: Parsing with a chart
        intro: A *naïve* parser tries every tree. **Back-pointers** spare it that.
        kind: cyk
        grammar: |
          S -> NP VP [1]
          VP -> V NP [0.7] | VP PP [0.3]
          NP -> NP PP [0.4] | astronomers [0.1] | ears [0.18] | saw [0.04] | stars [0.18] | telescopes [0.1]
          PP -> P NP [1]
          V -> saw [1]
          P -> with [1]
        sentence: astronomers saw stars with ears
    """,
    "week 3 #drill": """
        title: Drill on <s> & counts
        type: practice
        defaults: {kind: adjusted-count, N: 20, V: 5, c: 10}
        problems:
          - {find: adjusted_count, style: choice}
          - {find: probability}
    """,
}
COUNTS, STARS, DRILL = (f"{name}/index.html" for name in SPECS)


def write_specs(folder, specs):
    for name, text in specs.items():
        file = folder / f"{name}.yaml"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(dedent(text), encoding="utf-8")


def built_site(folder, specs=SPECS):
    write_specs(folder / "specs", specs)
    worked("site", folder / "specs", "-o", folder / "site")
    return folder / "site"
