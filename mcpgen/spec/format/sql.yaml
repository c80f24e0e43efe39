$defs:
  fileSource:
    type: object
    required: [files]
    additionalProperties: false
    properties:
      files:
        type: object
        description: "Files that DuckDB queries in place, as `table: path`, relative to the spec."
        additionalProperties: {type: [string, object]}
  databaseSource:
    type: object
    required: [database]
    additionalProperties: false
    properties:
      database: {type: string, description: A SQLAlchemy URL.}
  sql:
    type: object
    description: Answer with a query.
    required: [source, query]
    additionalProperties: false
    properties:
      source: {type: string, description: The name of a `files` or `database` source.}
      query: {type: string, description: SQL in which `:name` binds an argument.}
      returns: {enum: [one, many, count], description: "One row, a list of rows, or the number of rows that a write changed."}
      not_found: {type: string, description: "The error when there is no row. `{name}` stands for an argument."}
      max_rows: {type: integer, minimum: 1, default: 100, description: The most rows in one reply.}
      column: {type: string, description: "For a resource, the column that holds its content. Without it the row is sent as JSON."}
