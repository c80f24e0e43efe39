$defs:
  httpSource:
    type: object
    required: [url]
    additionalProperties: false
    properties:
      url: {type: string, description: The base address of a REST API.}
      headers: {type: object, additionalProperties: {type: string}, description: Sent with every request.}
  http:
    type: object
    description: Answer with a request to a REST API.
    required: [source, path]
    additionalProperties: false
    properties:
      source: {type: string, description: The name of a `url` source.}
      method: {enum: [GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS], default: GET, description: The HTTP method.}
      path: {type: string, description: "The path below the source's address. `{name}` stands for an argument."}
      query: {type: object, description: Query parameters.}
      json: {description: A JSON body.}
