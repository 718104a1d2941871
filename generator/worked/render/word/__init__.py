"""Word files: Jinja fills their XML, equations are printed from MathML, and Typst draws their figures."""
