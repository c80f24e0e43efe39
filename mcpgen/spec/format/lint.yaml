$defs:
  lint:
    type: object
    description: Lint settings for this spec.
  toolLint:
    type: object
    description: Lint settings for this tool.
    additionalProperties: false
    properties:
      ignore: {type: array, items: {type: string}, description: Rules that this tool is excused from.}
