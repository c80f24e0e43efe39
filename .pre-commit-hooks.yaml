- id: mcpgen-lint
  name: mcpgen lint
  description: Check the names, descriptions and schemas of MCP tools.
  entry: mcpgen lint
  language: python
  files: ^specs/[^/]+\.ya?ml$
  require_serial: true

- id: mcpgen-check
  name: mcpgen build --check
  description: Fail if the generated code is out of date.
  entry: mcpgen build --check
  args: [specs]
  language: python
  files: ^(specs|generated)/
  pass_filenames: false
