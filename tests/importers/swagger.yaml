swagger: 2.0
info: {title: Kiln, version: "1"}
host: kiln.example.com
basePath: /api
schemes: [http, https]
securityDefinitions:
  app: {type: oauth2, flow: application, tokenUrl: /token, scopes: {fire: ""}}
security: [{app: [fire]}, {}]
paths:
  /pots:
    get:
      operationId: pots.list
      parameters:
        - {name: glazes, in: query, type: array, items: {type: string}}
        - {name: sizes, in: query, type: array, items: {type: integer}, collectionFormat: multi}
        - {name: marks, in: query, type: array, enum: [a, b], collectionFormat: tsv}
        - {name: token, in: query, type: string, required: true, description: Authentication token.}
      responses:
        200: {description: Pots, schema: {type: array, items: {$ref: "#/definitions/Pot"}}}
    post:
      operationId: pots.add
      parameters:
        - {name: name, in: formData, type: string, required: yes}
        - {name: glazes, in: formData, type: array, items: {type: string}}
      responses: {200: {description: Made}}
    put:
      operationId: pots.set
      parameters: [{name: pot, in: body, schema: {$ref: "#/definitions/Pot"}}]
      responses: {200: {description: Done}}
  /pots/photo:
    post:
      operationId: pots.photo
      parameters: [{name: photo, in: formData, type: file}]
      responses: {200: {description: Done}}
definitions:
  Pot:
    properties:
      name: {type: string, required: true, x-nullable: true}
      heat: {type: number, maximum: .inf}
