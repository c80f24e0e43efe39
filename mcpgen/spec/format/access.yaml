$defs:
  scopes:
    type: array
    uniqueItems: true
    items: {type: string, pattern: '^[!#-\[\]-~]+$', x-expected: "one scope, without spaces, quotes or backslashes"}
    description: A caller needs all of these.
  auth:
    type: object
    description: Who may call the server over HTTP.
    additionalProperties: false
    minProperties: 1
    properties:
      keys:
        type: array
        minItems: 1
        description: Bearer keys, read from the environment.
        items:
          type: object
          required: [env, subject]
          additionalProperties: false
          properties:
            env: {type: string, pattern: "^[A-Za-z_][A-Za-z0-9_]*$", x-expected: the name of an environment variable, description: The variable that holds the key.}
            subject: {type: string, minLength: 1, description: Who holds the key.}
            scopes: {$ref: "#/$defs/scopes", description: What the key allows.}
            claims: {type: object, description: Values for tools with `claims`.}
      jwt:
        type: object
        description: Access tokens from an OAuth authorization server.
        required: [issuer, audience, jwks_url]
        additionalProperties: false
        properties:
          issuer: {type: string, minLength: 1, description: The token's `iss`.}
          audience: {type: string, minLength: 1, description: "The token's `aud`, usually this server's public URL."}
          jwks_url: {type: string, pattern: '^(https?://|\$\{)', x-expected: "an https:// URL, or a `${VAR}`", description: Where the issuer publishes its keys.}
  limits:
    type: object
    description: Caps on what one call, and one caller, may cost. A setting of the same name overrides each.
    additionalProperties: false
    properties:
      timeout_seconds: {type: number, exclusiveMinimum: 0, default: 60, description: How long a call may run.}
      max_request_bytes: {type: integer, minimum: 1024, default: 4194304, description: The largest HTTP request.}
      max_nesting: {type: integer, minimum: 1, maximum: 150, default: 64, description: How deeply arguments may nest.}
      max_result_bytes: {type: integer, minimum: 256, default: 4194304, description: The largest result.}
      calls_per_minute: {type: integer, minimum: 1, description: "How often one caller may call over HTTP. Left out, there is no limit."}
