# Relay's billing tools, over a REST API and with no code.
# `python examples/billing_api.py` runs a small API to try them on.
mcpgen: 1
name: billing
version: 1.0.0
title: Relay billing
description: Card charges and refunds of Relay's customers.
instructions: Amounts are whole US cents, and times are UTC.
port: 8719

sources:
  billing:
    url: ${BILLING_URL:-http://127.0.0.1:8720/v1}
    headers: {Authorization: "Bearer ${BILLING_TOKEN}"}
    timeout_seconds: 15

schemas:
  Email:
    type: string
    format: email
    description: The customer's email address, such as ana@example.com.
  ChargeId:
    type: string
    pattern: "^ch_[0-9A-Za-z]+$"
    description: The charge's id, such as ch_1007.
  # The API says much more of a charge. Only these fields reach the model.
  Charge:
    type: object
    properties:
      id: {$ref: "#/schemas/ChargeId"}
      description: {type: string, description: What was bought.}
      amount_cents: {type: integer, description: The amount charged.}
      refunded_cents: {type: integer, description: How much of it has been paid back.}
      created_at: {type: string, format: date-time, description: When the card was charged.}
    required: [id, description, amount_cents, refunded_cents, created_at]

tools:
  list_charges:
    title: List charges
    description: >-
      List one customer's card payments, newest first, with each one's id, amount and
      how much was paid back. Use it to see their payment history, or what they paid
      and when. For a complaint about being billed twice, use find_duplicate_charges
      instead.
    annotations: {readOnlyHint: true, openWorldHint: false}
    input:
      properties:
        email: {$ref: "#/schemas/Email"}
        status:
          type: string
          enum: [paid, refunded]
          description: Keep only charges that still stand, or only those paid back in full.
        limit:
          type: integer
          minimum: 1
          maximum: 100
          default: 20
          description: The most charges to return.
      required: [email]
    output:
      properties:
        charges:
          type: array
          items: {$ref: "#/schemas/Charge"}
          description: Empty if the customer has none.
        has_more: {type: boolean, description: True when older charges were left out.}
      required: [charges, has_more]
    http:
      source: billing
      path: /charges
      query: {customer: "{email}", status: "{status}", limit: "{limit}"}
      select: "{charges: data, has_more: has_more}"
    examples:
      - ask: What has ben@example.com paid us lately?
        arguments: {email: ben@example.com, limit: 1}
        upstream:
          json:
            data:
              - id: ch_1005
                description: Solo plan, March
                amount_cents: 1500
                refunded_cents: 0
                created_at: "2026-03-01T08:12:30Z"
                card: {brand: visa, last4: "4242"}
            has_more: true
        result: {charges: [{id: ch_1005, amount_cents: 1500}], has_more: true}

  find_duplicate_charges:
    title: Find duplicate charges
    description: >-
      Check whether a customer was charged twice: the same amount for the same purchase
      on the same day. Use it when someone reports double billing. Returns each repeat
      with the original that it repeats, or nothing if all is well. It moves no money;
      to pay a repeat back, use refund_charge.
    annotations: {readOnlyHint: true, openWorldHint: false}
    input:
      properties:
        email: {$ref: "#/schemas/Email"}
      required: [email]
    output:
      properties:
        duplicates:
          type: array
          description: Repeats that have not been paid back in full.
          items:
            type: object
            properties:
              charge_id: {$ref: "#/schemas/ChargeId", description: The repeat. Refund this one.}
              original_id: {$ref: "#/schemas/ChargeId", description: The first charge. It stands.}
              description: {type: string, description: What was bought.}
              amount_cents: {type: integer, description: The amount of each of the two.}
            required: [charge_id, original_id, description, amount_cents]
      required: [duplicates]
    http:
      source: billing
      path: /charges/duplicates
      query: {customer: "{email}"}
      select: >-
        {duplicates: data[].{charge_id: duplicate.id, original_id: original.id,
        description: duplicate.description, amount_cents: duplicate.amount_cents}}
    examples:
      - ask: ana@example.com says she was charged twice. Was she?
        arguments: {email: ana@example.com}
        upstream:
          json:
            data:
              - original: {id: ch_1006, description: "Team plan, March", amount_cents: 4900}
                duplicate: {id: ch_1007, description: "Team plan, March", amount_cents: 4900}
        result: {duplicates: [{charge_id: ch_1007, original_id: ch_1006}]}

  refund_charge:
    title: Refund a charge
    description: >-
      Pay a charge back to the customer's card, in full or in part, and return the
      refund's id. Use it when a customer is owed money back. A person must approve each
      refund, and it cannot be undone. Do not guess the id: take it from list_charges or
      find_duplicate_charges.
    annotations: {readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: false}
    approval: Refund {amount_cents} cents of charge {charge_id} ({reason})?
    input:
      properties:
        charge_id: {$ref: "#/schemas/ChargeId"}
        amount_cents:
          type: integer
          minimum: 1
          description: How much to pay back, in cents. At most what is left of the charge.
        reason:
          type: string
          enum: [duplicate, requested_by_customer, service_problem]
          description: Why the money goes back. The finance team reads it.
      required: [charge_id, amount_cents, reason]
    output:
      properties:
        id: {type: string, description: "The refund's id, to give to the customer."}
        amount_cents: {type: integer, description: The amount paid back now.}
        charge: {$ref: "#/schemas/Charge", description: The charge after the refund.}
      required: [id, amount_cents, charge]
    http:
      source: billing
      method: POST
      path: /charges/{charge_id}/refunds
      # One approval pays once, however often the request is sent.
      headers: {Idempotency-Key: "{approval_id}"}
      idempotent: true
      json: {amount: "{amount_cents}", reason: "{reason}"}
      errors:
        404: There is no charge {charge_id}. Find its id with list_charges.
        409: Charge {charge_id} has already been refunded in full.
        422: "{amount_cents} cents is more than is left of {charge_id}. See list_charges."
    examples:
      - ask: Give Ana her $49 back for ch_1007.
        arguments: {charge_id: ch_1007, amount_cents: 4900, reason: duplicate}
        upstream:
          status: 201
          json:
            id: re_2001
            amount_cents: 4900
            charge:
              id: ch_1007
              description: Team plan, March
              amount_cents: 4900
              refunded_cents: 4900
              created_at: "2026-03-01T09:00:41Z"
        result: {id: re_2001, charge: {refunded_cents: 4900}}
      - arguments: {charge_id: ch_9999, amount_cents: 100, reason: service_problem}
        upstream: {status: 404, json: {error: no such charge}}
        error: There is no charge ch_9999.
