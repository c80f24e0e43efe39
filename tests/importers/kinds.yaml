# One operation for each kind of thing that OpenAPI documents do.
openapi: 3.0.3
info: {title: Mountain huts, version: 1.10}
servers:
  - url: https://{region}.example.com/{version}
    variables: {region: {default: eu}, version: {default: v2}}
security: [{bearer: []}]
paths:
  /huts/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
      - {name: X-Trace-Id, in: header, schema: {type: string}}
    get:
      operationId: getHut
      tags: [huts]
      summary: Read one hut
      description: <p>With its <b>beds</b>. See the [guide](https://example.com/guide).</p>
      parameters:
        - {name: seat, in: cookie, schema: {type: integer}}
        - {name: Accept, in: header, schema: {type: string}}
      responses:
        200: {$ref: "#/components/responses/Hut"}
    put:
      operationId: replaceHut
      tags: [huts]
      summary: Replace all that is known of a hut
      requestBody: {$ref: "#/components/requestBodies/Hut"}
      responses:
        200: {$ref: "#/components/responses/Hut"}
        204: {description: Unchanged}
    patch:
      operationId: changeHut
      description: TODO
      requestBody:
        content:
          application/merge-patch+json:
            schema:
              properties:
                open: {type: boolean, default: true}
                keeper: {type: string, nullable: true, enum: [Ida]}
      responses: {204: {description: Done}}
    delete:
      deprecated: true
      responses: {204: {description: Gone}}
  /huts:
    get:
      operationId: listHuts
      tags: [huts]
      summary: Search among all of the huts
      parameters:
        - {name: "shell[]", in: query, schema: {type: array}}
        - {name: "found<", in: query, schema: {type: string, format: date, example: 2031-04-05}}
        - {name: since, in: query, schema: {type: string, format: date-time, example: yesterday}}
        - {name: ids, in: query, explode: false, schema: {type: array, items: {type: integer}}}
        - {name: bands, in: query, style: pipeDelimited, schema: {type: array, items: {type: string}}}
        - {name: near, in: query, style: deepObject, schema: {type: object}}
        - {name: where, in: query, content: {application/json: {schema: {type: object}}}}
        - {name: size, in: query, schema: {type: integer, minimum: 0, exclusiveMinimum: true, default: many}}
        - {name: code, in: query, schema: {type: string, pattern: "(?P<x", enum: [1, NO]}}
      responses:
        200:
          description: Huts
          content:
            application/vnd.huts+json:
              schema: {type: array, items: {$ref: "#/components/schemas/Hut"}}
    post:
      operationId: addHuts
      summary: Add several huts at once
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: array, items: {$ref: "#/components/schemas/Hut"}}
      responses: {201: {description: Made}}
  /huts/{id}/photo:
    post:
      operationId: photo
      requestBody:
        content:
          multipart/form-data:
            schema:
              properties:
                image: {type: string, format: binary}
                about: {type: object}
              required: [image]
      responses: {201: {description: Made}}
    put:
      operationId: photo
      requestBody: {content: {image/png: {}}}
      responses:
        200: {description: The photo, content: {image/png: {}}}
  /maps/{area}/{zoom}:
    get:
      operationId: readTheMapOfAnAreaAtAGivenZoomLevelWithAllItsHutsTrailsAndSummitsMarked
      servers: [{url: https://maps.example.com}]
      security: [{key: []}]
      parameters:
        - {name: area, in: path, style: label, explode: true, schema: {type: array}}
        - {name: zoom, in: path, style: matrix, schema: {type: integer}}
      responses: {200: {description: A map}}
  /bookings#new:
    post:
      operationId: book
      summary: Reserve beds for some nights
      security: [{basic: []}]
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema:
              properties:
                nights: {type: array, items: {type: string}}
                guest: {type: object}
            encoding: {guest: {style: deepObject}}
      responses: {201: {description: Made}}
  /routes?kind=walk:
    post:
      operationId: addRoute
      summary: Store a route and its legs
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Route"}}}
      responses:
        200:
          description: The route
          content: {application/json: {schema: {$ref: "#/components/schemas/Route"}}}
  /animals:
    post:
      operationId: addAnimal
      summary: Register a goat or a dog
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Animal"}}}
      responses: {201: {description: Made}}
    put:
      operationId: countAnimals
      summary: Set how many live here
      requestBody: {content: {application/json: {schema: {type: integer}}}}
      responses: {204: {description: Done}}
    patch:
      operationId: sendHerd
      summary: Upload the whole herd book
      requestBody: {content: {application/xml: {schema: {$ref: "#/components/schemas/Goat"}}}}
      responses: {204: {description: Done}}
  /broken:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "other.yaml#/Thing"}}}}
    get:
      parameters: [{$ref: "#/components/parameters/Missing"}]
    trace: {}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
    basic: {type: http, scheme: basic}
    key: {type: apiKey, in: query, name: key}
  parameters:
    Id: {name: id, in: path, required: true, description: The hut., schema: {type: string}}
  requestBodies:
    Hut:
      content: {application/json: {schema: {$ref: "#/components/schemas/Hut"}}}
  responses:
    Hut:
      description: A hut
      content: {application/json: {schema: {$ref: "#/components/schemas/Hut"}}}
  schemas:
    Unused: {type: object}
    Record:
      type: object
      properties:
        id: {type: integer}
        created: {type: string, readOnly: true}
      required: [created]
    Hut:
      allOf:
        - $ref: "#/components/schemas/Record"
        - properties:
            keeper: {type: string, x-internal: true}
            door_code: {type: string, writeOnly: true}
            state: {type: string, enum: [open, shut]}
          required: [keeper]
          additionalProperties: false
    Route:
      $recursiveAnchor: true
      type: object
      properties:
        name: {type: string}
        legs: {type: array, items: {$recursiveRef: "#"}}
        back: {allOf: [{$ref: "#/components/schemas/Route"}], nullable: true}
    Animal:
      properties: {kind: {type: string}}
      required: [kind]
      discriminator: {propertyName: kind}
      oneOf: [{$ref: "#/components/schemas/Goat"}, {$ref: "#/components/schemas/Dog"}]
    Goat:
      allOf: [{$ref: "#/components/schemas/Animal"}, {properties: {horns: {type: integer}}}]
    Dog:
      allOf: [{$ref: "#/components/schemas/Animal"}, {properties: {barks: {type: boolean}}}]
