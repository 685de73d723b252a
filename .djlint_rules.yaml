# djLint's formatter wraps attributes, but leaves long text and template tags as they are.
- rule:
    name: W100
    message: Line is longer than 100 characters.
    flags: re.MULTILINE
    patterns:
      - ^.{101,}$
