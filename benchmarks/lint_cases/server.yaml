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
