# What the scenarios of @modelcontextprotocol/conformance ask a server to offer.
# Build it, copy handlers.py into the package, and run it with --http.
mcpgen: 1
name: conformance
description: Fixtures for the official MCP conformance suite.
port: 8730

lint:
  # The suite calls these tools by name. No model chooses among them.
  rules: {no-usage-guidance: "off", look-alike: "off", too-many-tools: "off", vague: "off"}
  hosts: [mcp]

x-reads: &reads {annotations: {readOnlyHint: true}}

tools:
  test_simple_text: {<<: *reads, description: Returns one sentence of plain text.}
  test_image_content: {<<: *reads, description: Returns a PNG of one red pixel.}
  test_audio_content: {<<: *reads, description: Returns a moment of silence as a WAV file.}
  test_embedded_resource: {<<: *reads, description: Returns a short document together with its URI.}
  test_multiple_content_types: {<<: *reads, description: "Returns a sentence, a picture and a JSON document."}
  test_error_handling: {<<: *reads, description: Returns a failure with a message on every call.}
  test_tool_with_progress: {<<: *reads, description: "Reports 0, 50 and 100 percent, then returns a sentence."}
  test_tool_with_logging: {<<: *reads, description: "Logs three messages at level info, then returns a sentence."}
  test_logging_tool: {<<: *reads, description: Logs only to a client that named a level. Returns a sentence.}
  test_trigger_tool_change: {<<: *reads, description: Tells listeners to fetch the tool list again. Returns a sentence.}
  test_trigger_prompt_change: {<<: *reads, description: Tells listeners to fetch the prompt list again. Returns a sentence.}

  test_sampling:
    <<: *reads
    description: Puts a prompt to the host's model and returns its answer.
    asks: [sampling]
    input:
      properties:
        prompt: {type: string, description: What to ask the model.}
      required: [prompt]
  test_elicitation:
    <<: *reads
    description: Asks the person for a user name and an email address, and returns them.
    asks: [elicitation]
    input:
      properties:
        message: {type: string, description: The question above the form.}
      required: [message]
  test_elicitation_sep1034_defaults:
    <<: *reads
    description: Shows a form whose fields are all filled in already, and returns the answer.
    asks: [elicitation]
  test_elicitation_sep1330_enums:
    <<: *reads
    description: Shows a form with the five kinds of choice, and returns the answer.
    asks: [elicitation]
  test_missing_capability:
    <<: *reads
    description: Returns a word from the host's model, so a client without sampling is refused.
    asks: [sampling]
  test_streaming_elicitation:
    <<: *reads
    description: Reports progress, then asks for a name and returns a greeting.
    asks: [elicitation]

  test_input_required_result_elicitation:
    <<: *reads
    description: Asks the person's name and returns a greeting.
    asks: [elicitation]
  test_input_required_result_sampling:
    <<: *reads
    description: Asks the host's model for the capital of France and returns its answer.
    asks: [sampling]
  test_input_required_result_list_roots:
    <<: *reads
    description: Returns the folders that the host has open.
    asks: [roots]
  test_input_required_result_request_state:
    <<: *reads
    description: Asks for a confirmation, and returns whether a value survived the round trip.
    asks: [elicitation]
  test_input_required_result_multiple_inputs:
    <<: *reads
    description: Asks for a name, a greeting and the open folders in one round, and returns them.
    asks: [elicitation, sampling, roots]
  test_input_required_result_multi_round:
    <<: *reads
    description: Asks for a name and then for a colour, and returns both.
    asks: [elicitation]
  test_input_required_result_tampered_state:
    <<: *reads
    description: Asks for a confirmation under sealed state, and returns the answer.
    asks: [elicitation]
  test_input_required_result_capabilities:
    <<: *reads
    description: Asks only in the ways that the client offers, and returns how many answers came.
    asks: [elicitation, sampling, roots]

  test_custom_headers:
    <<: *reads
    description: Returns the region, which also travels in an HTTP header.
    input:
      properties:
        region: {type: string, x-mcp-header: Region, description: "Any text, such as eu-west."}
      required: [region]

  json_schema_2020_12_tool:
    <<: *reads
    description: Returns the contact that it is given, which needs a phone number or an email address.
    input:
      $schema: https://json-schema.org/draft/2020-12/schema
      $defs:
        address:
          $anchor: addressDef
          type: object
          properties:
            street: {type: string, description: The street and house number.}
            city: {type: string, description: The town or city.}
      properties:
        name: {type: string, description: Who to reach.}
        address: {$ref: "#/$defs/address", description: Where they live.}
        contactMethod: {type: string, enum: [phone, email], description: How they like to be reached.}
        phone: {type: string, description: A number to call.}
        email: {type: string, description: An address to write to.}
      allOf:
        - anyOf: [{required: [phone]}, {required: [email]}]
      if:
        properties:
          contactMethod: {const: phone}
        required: [contactMethod]
      then: {required: [phone]}
      else: {required: [email]}
      additionalProperties: false

resources:
  static_text:
    uri: test://static-text
    description: A sentence that never changes.
    mime_type: text/plain
    text: This is the content of the static text resource.
  static_binary:
    uri: test://static-binary
    description: One red pixel.
    mime_type: image/png
  template:
    uri: test://template/{id}/data
    description: A record that repeats its id.
    mime_type: application/json
  watched:
    uri: test://watched-resource
    description: Something to subscribe to.
    text: Nothing has changed yet.

prompts:
  test_simple_prompt:
    description: One fixed message.
    messages: [{text: This is a simple prompt for testing.}]
  test_prompt_with_arguments:
    description: A message that quotes both arguments.
    arguments:
      arg1: {description: The first value., required: true, complete: [paris, park, party]}
      arg2: {description: The second value., required: true}
    messages:
      - text: "Prompt with arguments: arg1='{arg1}', arg2='{arg2}'"
  test_prompt_with_embedded_resource:
    description: A document, and a request to process it.
    arguments:
      resourceUri: {description: The URI to give the document., required: true}
  test_prompt_with_image:
    description: A picture, and a request to analyze it.
  test_input_required_result_prompt:
    description: A message built from the person's answer.
    asks: [elicitation]
