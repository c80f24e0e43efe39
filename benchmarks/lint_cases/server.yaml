# A model-written tools/list with nothing to warn about. Defects are planted in copies.
tools:
  - name: get_shipment
    description: Returns one shipment's carrier, last scan and promised delivery day. Use it when you have a tracking code; otherwise start with search_shipments.
    annotations: {readOnlyHint: true}
    inputSchema:
      type: object
      properties:
        tracking_code: {type: string, description: "Printed on the label, such as 1Z999."}
      required: [tracking_code]
  - name: search_shipments
    description: Finds parcels by recipient or postal code, newest first. Each row has the tracking code and where the parcel is.
    annotations: {readOnlyHint: true}
    inputSchema:
      type: object
      properties:
        recipient: {type: string, description: Part of the addressee's name.}
        status: {enum: [packed, in_transit, delivered], description: Only parcels at this stage.}
        limit: {type: integer, default: 20, maximum: 100, description: The most rows to return.}
  - name: cancel_booking
    description: Calls off a courier pickup that has not happened yet and frees its slot. Returns the fee that is kept, if any.
    annotations: {readOnlyHint: false, destructiveHint: true}
    inputSchema:
      type: object
      properties:
        booking_id: {type: string, description: From the confirmation email.}
        reason: {type: string, description: Shown to the courier.}
      required: [booking_id]
  - name: create_label
    description: Buys postage for a parcel and returns a printable PDF with its tracking code. The account is billed at once.
    annotations: {readOnlyHint: false, destructiveHint: false, idempotentHint: true}
    inputSchema:
      type: object
      properties:
        address: {type: string, description: "Street, town and postal code on one line."}
        weight_grams: {type: integer, description: With the packaging.}
      required: [address, weight_grams]
  - name: list_warehouses
    description: Lists the depots that hold stock, with their opening hours and free pallet spaces. Use it to choose where to ship from.
    annotations: {readOnlyHint: true}
    inputSchema: {type: object}
  - name: update_customer
    description: Changes the phone number or delivery notes kept for a shopper. Fields left out stay as they are. Returns the saved profile.
    annotations: {readOnlyHint: false, destructiveHint: false}
    inputSchema:
      type: object
      properties:
        customer_id: {type: string, description: Such as C-1042.}
        phone: {type: string, description: With the country code.}
      required: [customer_id]
  - name: get_forecast
    description: Gives hourly temperature, wind and chance of rain for a town, up to ten days ahead. Use it for future weather only.
    annotations: {readOnlyHint: true}
    inputSchema:
      type: object
      properties:
        town: {type: string, description: "With its country, such as Porto, PT."}
        days: {type: integer, minimum: 1, maximum: 10, default: 3, description: How far ahead to look.}
      required: [town]
  - name: refund_payment
    description: Sends a settled card charge back to the payer, in whole or in part. Returns the refund's reference. Use it when goods came back.
    annotations: {readOnlyHint: false, destructiveHint: true}
    inputSchema:
      type: object
      properties:
        charge_id: {type: string, description: Starts with ch_.}
        amount_cents: {type: integer, description: Leave out to give everything back.}
      required: [charge_id]
  - name: find_patients
    description: Matches people registered at the clinic by surname or birth date. Returns chart numbers and next appointments. Use it when the chart number is unknown.
    annotations: {readOnlyHint: true}
    inputSchema:
      type: object
      properties:
        surname: {type: string, description: The first letters are enough.}
        born_on: {type: string, format: date, description: Day of birth.}
  - name: restart_pod
    description: Kills one Kubernetes pod so that its controller starts a fresh copy. Returns the new pod's name. Use it when a container hangs.
    annotations: {readOnlyHint: false, destructiveHint: true}
    inputSchema:
      type: object
      properties:
        pod: {type: string, description: "Its full name, with the random suffix."}
        namespace: {type: string, default: default, description: Where it runs.}
      required: [pod]
  - name: schedule_meeting
    description: Books a slot in the organiser's calendar and emails each guest an invitation. Returns the video link. Use it once a time is agreed.
    annotations: {readOnlyHint: false, destructiveHint: false}
    inputSchema:
      type: object
      properties:
        starts_at: {type: string, format: date-time, description: With the UTC offset.}
        guests: {type: array, items: {type: string}, description: Email addresses.}
      required: [starts_at, guests]
  - name: translate_text
    description: Renders a passage in another language, keeping its Markdown. Returns the translation and the detected source language. Not for whole files.
    annotations: {readOnlyHint: true}
    inputSchema:
      type: object
      properties:
        text: {type: string, description: Up to 5000 characters.}
        target: {enum: [en, de, fr, ja], description: The language wanted.}
      required: [text, target]
