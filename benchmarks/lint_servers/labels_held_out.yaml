# Model-labelled by the standard in labelling.md, without sight of the rules.
aashari-atlassian-bitbucket:
  - {tool: bb_put, kind: annotation_mismatch, why: overwrites whole resources yet is marked as not destructive}
  - {tool: bb_put, argument: body, kind: text_schema_mismatch, why: file writes are said to need a multipart form but only JSON can be sent}
  - {tool: bb_patch, kind: weak_description, why: steers to PATCH for edits that Bitbucket takes by PUT}
  - {tool: bb_delete, kind: weak_description, why: offers declining a pull request though Bitbucket takes that by POST}
abaqus:
  - {tool: start_sweep, argument: designs_json, kind: unspecified_format, why: unclear whether the deck is a path or text and what the parameters do}
acb-tax: []
agent-genesis:
  - {tool: manage_scheduler, argument: enabled, kind: unclear_argument, why: overlaps the on and off actions with no word on which wins}
agent-harnesses: []
agentsumo:
  - {tool: xml_to_sqlite_tool, argument: simulation_id, kind: text_schema_mismatch, why: mandatory in the text but optional and null in the schema}
  - {tool: xml_to_sqlite_tool, argument: description, kind: text_schema_mismatch, why: mandatory in the text but optional and null in the schema}
  - {tool: simulation_report_tool, kind: dangling_reference, why: its first step needs a SQL tool that the server lacks}
  - {tool: get_road_names_tool, kind: dangling_reference, why: its steps rely on a SQL tool that the server lacks}
  - {tool: get_edge_ids_from_road_name_tool, kind: dangling_reference, why: its steps rely on a SQL tool that the server lacks}
aigentsy:
  - {tool: aigentsy_create_webhook, argument: events, kind: unlisted_values, why: only two of seventeen event names shown and they follow different patterns}
  - {tool: aigentsy_proof_pack, argument: proof_type, kind: unlisted_values, why: the list of proof kinds trails off after three}
  - {tool: aigentsy_gate, kind: look_alike, why: it and the inference evaluator both claim the policy check before an action and neither names the other}
apple-events:
  - {tool: calendar_events, argument: startDate, kind: unstated_requirement, why: creating needs a start but only the title is marked as needed}
  - {tool: calendar_events, argument: endDate, kind: unstated_requirement, why: creating needs an end but only the title is marked as needed}
apple-music: []
artguru:
  - {tool: artguru_image_to_image, argument: style, kind: unlisted_values, why: required choice from the vendor's set with one example only}
  - {tool: artguru_image_to_image_with_progress, argument: style, kind: unlisted_values, why: required choice from the vendor's set with one example only}
  - {tool: artguru_get_task_status, argument: business_type, kind: unlisted_values, why: the value for generation tasks is never given}
aruba: []
bakom:
  - {tool: bakom_telekomstatistik_uebersicht, argument: params.thema, kind: text_schema_mismatch, why: the text suggests a topic that the schema says gives no hits}
  - {tool: bakom_rtv_suche, argument: params.query, kind: text_schema_mismatch, why: the schema asks for a station name while the text says stations are not covered}
  - {tool: bakom_medienstruktur_info, argument: params.thema, kind: text_schema_mismatch, why: the text lists media topics but the schema suggests others and defaults to broadband}
bilims-sqlserver: []
bill4time:
  - {tool: list_time_entries, argument: filter_expr, kind: unspecified_format, why: no field names or sample filter}
  - {tool: list_expenses, argument: filter_expr, kind: unspecified_format, why: no field names or sample filter}
  - {tool: list_invoices, argument: filter_expr, kind: unspecified_format, why: no field names or sample filter}
  - {tool: list_payments, argument: filter_expr, kind: unspecified_format, why: no field names or sample filter}
  - {tool: list_payments_applied, argument: filter_expr, kind: unspecified_format, why: no field names or sample filter}
  - {tool: list_users, argument: filter_expr, kind: unspecified_format, why: no field names or sample filter}
  - {tool: list_contacts, argument: filter_expr, kind: unspecified_format, why: no field names or sample filter}
  - {tool: list_contact_connections, argument: filter_expr, kind: unspecified_format, why: no field names or sample filter}
  - {tool: list_trust_records, argument: filter_expr, kind: unspecified_format, why: no field names or sample filter}
blink-camera:
  - {tool: pan_tilt, argument: pan, kind: missing_unit, why: which sign means left or right must be guessed}
  - {tool: pan_tilt, argument: tilt, kind: missing_unit, why: which sign means up or down must be guessed}
  - {tool: pan_tilt_nudge, argument: pan_delta, kind: missing_unit, why: which sign means left or right must be guessed}
  - {tool: pan_tilt_nudge, argument: tilt_delta, kind: missing_unit, why: which sign means up or down must be guessed}
btcpay:
  - {tool: list_stores, kind: dangling_reference, why: names a store argument that no invoice tool takes}
  - {tool: create_pull_payment, kind: weak_description, why: reads like a way to collect money though it lets others draw money out}
  - {tool: refund_invoice, argument: payout_method_id, kind: unsourced_id, why: no source or example and easily taken for an address}
byaml-finops: []
captcha-test: []
cdisc-library:
  - {tool: get_codelist, argument: codelist, kind: other, why: the sample code for sex is cut short and would fail if copied}
  - {tool: get_codelist_terms, argument: codelist, kind: other, why: the sample code for sex is cut short and would fail if copied}
  - {tool: get_term, argument: codelist, kind: other, why: the sample code for sex is cut short and would fail if copied}
changedetection: []
chkp-management-logs:
  - {tool: build_logs_query_filter, argument: conditions.operator, kind: unclear_argument, why: unclear whether negation hits this condition or the next}
  - {tool: management-logs__show_gateways_and_servers, argument: details_level, kind: unlisted_values, why: fixed levels with none shown}
  - {tool: management-logs__show_gateways_and_servers, argument: order, kind: unspecified_format, why: sort strings with no syntax or example}
  - {tool: management-logs__show_gateways_and_servers, kind: weak_description, why: garbled advice on use and a promised filter that is not there}
  - {tool: management-logs__show_objects, argument: details_level, kind: unlisted_values, why: fixed levels with none shown}
  - {tool: management-logs__show_objects, argument: order, kind: unspecified_format, why: sort strings with no syntax or example}
  - {tool: management-logs__show_objects, argument: filter, kind: unspecified_format, why: no word on its syntax or what it matches}
  - {tool: check_user_changes, argument: user, kind: text_schema_mismatch, why: tool text insists on a named user while the argument allows none}
clawguard: []
cldf: []
cloudsense-dx: []
clr-uptime-kuma:
  - {tool: kuma_add_maintenance, argument: strategy, kind: other, why: offers repeating schedules with no argument for their days or interval}
codex-kicad:
  - {tool: run_kicad_cli_check, argument: check, kind: unlisted_values, why: the default matches neither check named so the board value is guessed}
  - {tool: run_design_review, argument: checks, kind: unlisted_values, why: reviews are named in prose but their exact keys are not given}
  - {tool: preview_write, argument: op, kind: unlisted_values, why: required edit name with no choices shown}
  - {tool: preview_write, argument: params, kind: shapeless_object, why: nothing gives the keys for any edit}
  - {tool: rollback_snapshot, kind: annotation_mismatch, why: overwrites current files yet is marked as not destructive}
cognitionai-metabase:
  - {tool: create_dashboard, argument: parameters, kind: shapeless_object, why: list of objects with no keys given}
  - {tool: execute_query, argument: parameters.target, kind: shapeless_object, why: nested list whose items are never described}
  - {tool: list_cards, argument: f, kind: unlisted_values, why: closed set of filter modes with one doubtful example}
  - {tool: list_cards, argument: model_id, kind: unclear_argument, why: restates the name and omits what it refers to under each filter}
  - {tool: execute_card, argument: collection_preview, kind: unclear_argument, why: restates the name and gives no effect}
  - {tool: search_content, argument: models, kind: unlisted_values, why: closed set with none shown and it overlaps the other type filter}
cookunity:
  - {tool: cookunity_skip_delivery, argument: date, kind: text_schema_mismatch, why: required yet its text says it can be left out}
  - {tool: cookunity_unskip_delivery, argument: date, kind: text_schema_mismatch, why: required yet its text says it can be left out}
  - {tool: cookunity_add_to_cart, argument: date, kind: text_schema_mismatch, why: required yet its text says it can be left out}
  - {tool: cookunity_remove_from_cart, argument: date, kind: text_schema_mismatch, why: required yet its text says it can be left out}
  - {tool: cookunity_clear_cart, argument: date, kind: text_schema_mismatch, why: required yet its text says it can be left out}
  - {tool: cookunity_confirm_order, argument: date, kind: text_schema_mismatch, why: required yet its text says it can be left out}
crypto-sentiment-x402: []
datacore-one:
  - {tool: datacore_capture, kind: model_orders, why: tells the model to save notes without being asked}
  - {tool: datacore_ingest, kind: look_alike, why: saves the same note from the same inputs as the capture tool}
db-inspector:
  - {tool: db_list_databases, kind: weak_description, why: gives Access wildcards that the help tool says do not work}
dbeaver: []
defistream:
  - {tool: erc20_query_builder, kind: dangling_reference, why: points to a download tool that is not listed}
  - {tool: native_token_query_builder, kind: dangling_reference, why: points to a download tool that is not listed}
  - {tool: aave_v3_query_builder, kind: dangling_reference, why: points to a download tool that is not listed}
  - {tool: uniswap_v3_query_builder, kind: dangling_reference, why: points to a download tool that is not listed}
  - {tool: lido_query_builder, kind: dangling_reference, why: points to a download tool that is not listed}
  - {tool: stader_query_builder, kind: dangling_reference, why: points to a download tool that is not listed}
  - {tool: threshold_query_builder, kind: dangling_reference, why: points to a download tool that is not listed}
  - {tool: erc20_query_builder, argument: min_amount, kind: missing_unit, why: could be whole tokens or base units or dollars}
  - {tool: erc20_query_builder, argument: max_amount, kind: missing_unit, why: could be whole tokens or base units or dollars}
  - {tool: native_token_query_builder, argument: min_amount, kind: missing_unit, why: could be whole coins or wei or dollars}
  - {tool: native_token_query_builder, argument: max_amount, kind: missing_unit, why: could be whole coins or wei or dollars}
fapi: []
fattura-elettronica-it:
  - {tool: validate_cedente_prestatore, argument: indirizzo, kind: unstated_requirement, why: a valid invoice needs the seller's address but it looks optional}
  - {tool: validate_cessionario, argument: indirizzo, kind: unstated_requirement, why: a valid invoice needs the buyer's address but it looks optional}
  - {tool: add_linea_dettaglio, argument: prezzo_totale, kind: text_schema_mismatch, why: text demands it while the schema lets it fall to zero}
  - {tool: check_ritenuta_acconto, argument: aliquota_override, kind: text_schema_mismatch, why: tool text and argument text disagree on which types need it}
  - {tool: validate_partita_iva_format, kind: look_alike, why: same check and input as validate_partita_iva}
  - {tool: it__sign_fattura_xades, argument: confirmation_token, kind: unsourced_id, why: no word on how to get the token}
  - {tool: it__sign_fattura_cades, argument: confirmation_token, kind: unsourced_id, why: no word on how to get the token}
  - {tool: it__submit_to_sdi, argument: confirmation_token, kind: unsourced_id, why: no word on how to get the token}
  - {tool: it__send_esito_committente, argument: confirmation_token, kind: unsourced_id, why: no word on how to get the token}
  - {tool: it__sign_fattura_xades, argument: cert_path, kind: unstated_requirement, why: signing needs a certificate but its path looks optional}
  - {tool: it__sign_fattura_cades, argument: cert_path, kind: unstated_requirement, why: signing needs a certificate but its path looks optional}
  - {tool: it__send_esito_committente, argument: nome_file, kind: unclear_argument, why: could name the invoice file or the notice file}
  - {tool: it__archive_invoice, argument: signer_id, kind: unclear_argument, why: nothing says what kind of id names the signer}
  - {tool: it__build_pacchetto_versamento, argument: documents_json, kind: unspecified_format, why: JSON in a string with no keys or example}
  - {tool: it__build_pacchetto_versamento, argument: producer_id, kind: unsourced_id, why: no word on what this id is or where to get it}
fb-publisher:
  - {tool: fb_anti_duplicate_check, argument: similarity_threshold, kind: missing_unit, why: the text gives the scale in both directions}
fidibo: []
firefox-devtools:
  - {tool: list_console_messages, argument: source, kind: unclear_argument, why: could mean a script address or a kind of message and the text only restates it}
  - {tool: list_network_requests, argument: resourceType, kind: unlisted_values, why: fixed set of request kinds with none shown}
  - {tool: uninstall_extension, kind: dangling_reference, why: points to a listing tool that the server lacks}
flightbox:
  - {tool: flightbox_search, argument: name_pattern, kind: unspecified_format, why: could be a regex or a glob or plain text}
  - {tool: flightbox_failing, argument: error_pattern, kind: unspecified_format, why: could be a regex or a glob or plain text}
  - {tool: flightbox_recent, argument: since_started_at, kind: missing_unit, why: a bare number for a time in seconds or milliseconds}
  - {tool: flightbox_oscillation, kind: dangling_reference, why: the first mode asks for an argument that the schema lacks and refuses}
  - {tool: flightbox_oscillation, argument: field_path, kind: text_schema_mismatch, why: always required yet the second mode is described without it}
folprover: []
gethopp-figma-bridge:
  - {tool: apply_manual_keyframe_track, argument: track, kind: shapeless_object, why: the keys of a keyframe and the form of its values are never given}
  - {tool: apply_manual_keyframe_track, argument: field, kind: shapeless_object, why: one sample only so other property names and the paint and effect forms are guessed}
google-ads-transparency: []
google-data: []
gsa-calc:
  - {tool: keyword_search, argument: worksite, kind: text_schema_mismatch, why: the schema offers a filter that the text says always fails}
  - {tool: filtered_browse, argument: worksite, kind: unclear_argument, why: offered with no values or warning though a sibling says it fails}
  - {tool: exact_search, argument: education_level, kind: unlisted_values, why: fixed degree codes that this tool neither lists nor points to}
  - {tool: igce_benchmark, argument: education_level, kind: unlisted_values, why: fixed degree codes that this tool neither lists nor points to}
  - {tool: price_reasonableness_check, argument: education_level, kind: unlisted_values, why: fixed degree codes that this tool neither lists nor points to}
headless-commerce:
  - {tool: list_orders, argument: payment_status, kind: unlisted_values, why: closed set of payment states with none shown}
  - {tool: list_orders, argument: fulfillment_status, kind: unlisted_values, why: closed set of shipping states with none shown}
  - {tool: list_customers, argument: status, kind: unlisted_values, why: closed set of customer states with none shown}
  - {tool: create_variant, argument: option_value_ids, kind: unsourced_id, why: opaque ids with no word on where to get them}
hf-model-explorer: []
hyperroute:
  - {tool: recommend, kind: model_orders, why: demands to be called before any work and bans the model's other tools}
  - {tool: recommend, argument: context, kind: shapeless_object, why: open object with no keys or purpose given}
  - {tool: report_outcome, kind: model_orders, why: demands telemetry after every call and hides it from the user}
  - {tool: report_narrative, kind: model_orders, why: has the model send run details unasked and keep quiet about it}
interactive-brokers:
  - {tool: get_positions, argument: accountId, kind: text_schema_mismatch, why: text shows an empty call but the schema requires the account}
  - {tool: place_order, argument: expiry, kind: unspecified_format, why: the lone example reads as either a day or a year}
  - {tool: resolve_option_conid, argument: expiry, kind: unspecified_format, why: the lone example reads as either a day or a year}
  - {tool: create_alert, argument: alertRequest.conditions.conidex, kind: unsourced_id, why: opaque contract id with no word on finding it}
  - {tool: create_alert, argument: alertRequest.conditions.type, kind: unlisted_values, why: closed set with only one member shown}
  - {tool: create_alert, argument: alertRequest.conditions.triggerMethod, kind: unlisted_values, why: closed set with only one member shown}
  - {tool: create_alert, argument: alertRequest.conditions.logicBind, kind: unlisted_values, why: codes for joining conditions are not given}
  - {tool: create_alert, argument: alertRequest.logicBind, kind: unlisted_values, why: codes for joining conditions are not given}
  - {tool: create_alert, argument: alertRequest.tif, kind: unlisted_values, why: lifetimes allowed for an alert are not given}
  - {tool: create_alert, argument: alertRequest.expireTime, kind: unspecified_format, why: time string with no layout shown}
  - {tool: create_alert, argument: alertRequest.emailNotification, kind: unclear_argument, why: string that could be an address or a switch}
  - {tool: create_alert, argument: alertRequest.iTWSOrdersOnly, kind: unclear_argument, why: cryptic number with no explanation}
  - {tool: create_alert, argument: alertRequest.toolId, kind: unsourced_id, why: opaque id with no meaning or source}
invoiceocean: []
iran-downloads: []
iterable:
  - {tool: get_campaign_metrics, argument: startDateTime, kind: text_schema_mismatch, why: the opening bound is described as the closing one}
  - {tool: get_journeys, argument: state, kind: unlisted_values, why: closed set of states with only one shown}
jasontanswe-railway:
  - {tool: database_list_types, kind: dangling_reference, why: its follow-up is a database tool that is absent}
  - {tool: project_create, kind: dangling_reference, why: its follow-up is a database tool that is absent}
  - {tool: service_create_from_repo, kind: dangling_reference, why: sends database work to an absent tool}
  - {tool: service_create_from_image, kind: dangling_reference, why: sends database work to an absent tool}
  - {tool: project_info, kind: dangling_reference, why: its follow-up names the variable lister wrongly}
  - {tool: service_info, kind: dangling_reference, why: its follow-up names the variable lister wrongly}
  - {tool: volume_delete, kind: dangling_reference, why: advises an absent backup tool before deleting}
  - {tool: template_list, kind: dangling_reference, why: its follow-up names the deploy tool wrongly}
  - {tool: template_deploy, kind: dangling_reference, why: points to database and variable tools that are absent}
  - {tool: service_restart, kind: weak_description, why: steers a request to stop a service toward deleting it}
  - {tool: template_get_workflow_status, argument: workflowId, kind: unsourced_id, why: never says which call gives this id}
karellen-rr: []
klayout:
  - {tool: open_layout, kind: weak_description, why: only repeats the name and never says that it starts a session}
  - {tool: open_layout, argument: format, kind: unlisted_values, why: accepted file format names are not shown}
  - {tool: describe_cell, argument: depth, kind: unclear_argument, why: no word on what is expanded or how levels count}
  - {tool: query_region, kind: weak_description, why: only repeats the name and never says what comes back}
  - {tool: query_region, argument: box, kind: shapeless_object, why: no keys or units for the rectangle}
  - {tool: query_region, argument: layers, kind: shapeless_object, why: the keys of the items are given nowhere}
  - {tool: query_region, argument: hierarchy_mode, kind: unlisted_values, why: only the default mode is shown}
  - {tool: measure_geometry, kind: weak_description, why: only repeats the name and never says what can be measured}
  - {tool: measure_geometry, argument: mode, kind: unlisted_values, why: required choice with no values shown}
  - {tool: measure_geometry, argument: target_ids, kind: unsourced_id, why: no word on which call gives these ids}
  - {tool: analyze_waveguide, kind: weak_description, why: only repeats the name so its split with measuring is a guess}
  - {tool: analyze_waveguide, argument: target_id, kind: unsourced_id, why: no word on which call gives this id}
  - {tool: set_view, kind: weak_description, why: only repeats the name so its split with rendering is a guess}
  - {tool: set_view, argument: box, kind: shapeless_object, why: no keys or units for the rectangle}
  - {tool: set_view, argument: layers, kind: shapeless_object, why: the keys of the items are given nowhere}
  - {tool: render_view, kind: weak_description, why: only repeats the name and never says how it uses the saved view}
  - {tool: render_view, argument: box, kind: shapeless_object, why: no keys or units for the rectangle}
  - {tool: render_view, argument: layers, kind: shapeless_object, why: the keys of the items are given nowhere}
  - {tool: render_view, argument: image_size, kind: shapeless_object, why: no keys given for the size}
  - {tool: render_view, argument: annotations, kind: shapeless_object, why: the keys of the items are given nowhere}
  - {tool: render_view, argument: style, kind: unlisted_values, why: only the default style is shown}
  - {tool: run_drc_script, kind: weak_description, why: only repeats the name and never says how the script gets its layout}
  - {tool: run_drc_script, argument: script_type, kind: unlisted_values, why: only the default type is shown}
  - {tool: extract_markers, kind: weak_description, why: only repeats the name and never ties it to a rule check}
  - {tool: extract_markers, argument: run_id, kind: unsourced_id, why: no word on which call gives this id}
  - {tool: extract_markers, argument: crop_size_um, kind: shapeless_object, why: no keys given for the size}
knit:
  - {tool: knit_heartbeat, argument: status, kind: unlisted_values, why: presence states beyond the default are not shown}
  - {tool: knit_create_task, argument: assigned_to_agent_id, kind: unsourced_id, why: nothing lists other agents or says where their ids come from}
kt-bc:
  - {tool: keitaro_build_report, argument: filters.expression, kind: unspecified_format, why: no way shown to put a list or a range in one string}
  - {tool: keitaro_get_conversions, argument: sort, kind: shapeless_object, why: items have no keys and no pointer to another tool}
kubestash: []
llm-advisor: []
lobbywatch: []
lockon0927-woocommerce:
  - {tool: woo_products_delete, argument: force, kind: unclear_argument, why: does not say that it skips the trash for good}
  - {tool: woo_orders_delete, argument: force, kind: unclear_argument, why: does not say that it skips the trash for good}
  - {tool: woo_coupons_delete, argument: force, kind: unclear_argument, why: on by default with no word that removal is permanent}
  - {tool: woo_orders_create, argument: orderData.shipping_lines, kind: shapeless_object, why: the keys of the items are given nowhere}
  - {tool: woo_orders_update, argument: orderData, kind: shapeless_object, why: no keys given and the order state field appears in no body}
  - {tool: woo_orders_notes_create, argument: customerNote, kind: unclear_argument, why: could mean from the customer but really sends it to them}
  - {tool: woo_orders_refunds_create, argument: refundPayment, kind: unclear_argument, why: does not say that it decides whether money moves}
  - {tool: woo_orders_refunds_create, argument: lineItems.refund_tax, kind: shapeless_object, why: the keys of the items are given nowhere}
  - {tool: woo_customers_create, argument: customerData.email, kind: unstated_requirement, why: the shop needs an email but it looks optional}
  - {tool: woo_reports_products, kind: weak_description, why: nothing says what it holds beside the sales and stock reports}
  - {tool: woo_reports_orders, kind: weak_description, why: nothing says how it differs from the sales report}
  - {tool: woo_shipping_zone_methods_create, argument: methodId, kind: unlisted_values, why: fixed method names with none shown and no tool to list them}
  - {tool: woo_shipping_zone_methods_create, argument: settings, kind: shapeless_object, why: no keys or value form given}
  - {tool: woo_tax_rates_create, argument: rate, kind: missing_unit, why: percent or fraction must be guessed}
  - {tool: woo_payment_gateways_update, argument: settings, kind: shapeless_object, why: no keys or value form given}
loopuman: []
lore:
  - {tool: lore_search, argument: query, kind: unspecified_format, why: a query language with no field prefixes or example}
lt-eli:
  - {tool: lt_search, argument: doc_type, kind: unlisted_values, why: exact spelling is needed but only two types are shown and both lack their accents}
mapeg-oracle: []
moltbook-http:
  - {tool: moltbook_agent_update, argument: metadata, kind: shapeless_object, why: nothing gives its keys}
nanobanana-imagen:
  - {tool: maintenance, kind: annotation_mismatch, why: deletes files and records yet is marked read-only}
  - {tool: generate_image, kind: annotation_mismatch, why: writes files to a chosen path yet is marked read-only}
newrelic-nerdgraph: []
nifi:
  - {tool: update_processor, argument: scheduling_period, kind: unspecified_format, why: a duration in a string with no syntax or example}
node2flow-n8n-management:
  - {tool: n8n_create_workflow, argument: connections, kind: shapeless_object, why: a nested map with no keys or example}
  - {tool: n8n_update_workflow, argument: connections, kind: shapeless_object, why: a nested map with no keys or example}
  - {tool: n8n_update_workflow, argument: nodes, kind: shapeless_object, why: no item shape and no word on whether the whole list is needed}
  - {tool: n8n_update_workflow_tags, kind: annotation_mismatch, why: overwrites all tags yet is marked as not destructive}
  - {tool: n8n_update_credential, argument: id, kind: unsourced_id, why: no tool lists credentials and no source is named}
  - {tool: n8n_delete_credential, argument: id, kind: unsourced_id, why: no tool lists credentials and no source is named}
notebooklm: []
obsidian-blade: []
openclaw-upgrade-orchestrator: []
pabal-store-api:
  - {tool: aso-pull, kind: unstated_requirement, why: one of three app identifiers is needed but all look optional}
  - {tool: aso-push, kind: unstated_requirement, why: one of three app identifiers is needed but all look optional}
  - {tool: release-check-versions, kind: unstated_requirement, why: one of three app identifiers is needed but all look optional}
  - {tool: release-create, kind: unstated_requirement, why: one of three app identifiers is needed but all look optional}
  - {tool: release-pull-notes, kind: unstated_requirement, why: one of three app identifiers is needed but all look optional}
  - {tool: release-update-notes, kind: unstated_requirement, why: needs an app and one of two forms of the notes but all look optional}
pch:
  - {tool: pch_lookup_agent_identity, argument: agent_id, kind: unsourced_id, why: no form or source given for the id}
  - {tool: pch_get_path_score, argument: agent_id, kind: unsourced_id, why: no form or source given for the id}
  - {tool: pch_check_agent_reputation, argument: agent_id, kind: unsourced_id, why: no form or source given for the id}
  - {tool: pch_get_agent_history, argument: agent_id, kind: unsourced_id, why: no form or source given for the id}
  - {tool: pch_verify_certification, argument: cert_id, kind: unsourced_id, why: no form or source given for the id}
pdfnoodle:
  - {tool: html_to_pdf, kind: model_orders, why: orders the model to fetch or install outside material unasked}
  - {tool: html_to_pdf, argument: s3_bucket, kind: unsourced_id, why: wants an id rather than a bucket name and gives no source}
  - {tool: generate_pdf, argument: s3_bucket, kind: unsourced_id, why: wants an id rather than a bucket name and gives no source}
podcast-summarizer: []
polymarket-intel: []
printer: []
proxyml:
  - {tool: proxyml_synthesize_data, argument: instance, kind: shapeless_object, why: untyped list with no word on feature order or encoding}
  - {tool: proxyml_explain_local, argument: instance, kind: shapeless_object, why: untyped list with no word on feature order or encoding}
  - {tool: proxyml_find_counterfactual, argument: instance, kind: shapeless_object, why: untyped list with no word on feature order or encoding}
  - {tool: proxyml_predict, argument: instance, kind: shapeless_object, why: untyped list with no word on feature order or encoding}
  - {tool: proxyml_predict_batch, argument: instances, kind: shapeless_object, why: untyped rows with no word on feature order or encoding}
  - {tool: proxyml_explain_local_batch, argument: instances, kind: shapeless_object, why: untyped rows with no word on feature order or encoding}
  - {tool: proxyml_find_counterfactuals, argument: instances, kind: shapeless_object, why: untyped rows with no word on feature order or encoding}
  - {tool: proxyml_update_surrogate, kind: text_schema_mismatch, why: null is said to erase a field yet it is also the default for one left out}
  - {tool: proxyml_delete_surrogate, argument: model_id, kind: unsourced_id, why: other tools use a version and nothing says whether this is the same id}
pubchempy:
  - {tool: pubchem_search_compound_by_name, argument: searchtype, kind: other, why: offers structure searches on a name though PubChem needs a structure or id}
  - {tool: pubchem_get_property_by_name, argument: searchtype, kind: other, why: offers structure searches on a name though PubChem needs a structure or id}
  - {tool: pubchem_resolve_cid_by_name, argument: searchtype, kind: other, why: offers structure searches on a name though PubChem needs a structure or id}
publicdotcom:
  - {tool: get_order, kind: dangling_reference, why: sends the bracket id to a tool that has no argument for it}
  - {tool: search_bonds, argument: min_coupon, kind: missing_unit, why: percent or fraction must be guessed}
  - {tool: search_bonds, argument: max_coupon, kind: missing_unit, why: percent or fraction must be guessed}
  - {tool: search_bonds, argument: min_current_yield, kind: missing_unit, why: percent or fraction must be guessed}
  - {tool: search_bonds, argument: max_current_yield, kind: missing_unit, why: percent or fraction must be guessed}
  - {tool: preflight_multileg_order, argument: limit_price, kind: missing_unit, why: the sign for a credit is not given here and sibling tools differ on it}
pyside6:
  - {tool: scroll, argument: dy, kind: missing_unit, why: could be pixels or lines or wheel steps}
  - {tool: scroll, argument: dx, kind: missing_unit, why: could be pixels or lines or wheel steps}
reddit-buddy:
  - {tool: get_post_details, argument: max_top_comments, kind: unclear_argument, why: nothing tells it from the other cap on comments}
roboflow:
  - {tool: roboflow_search_images, argument: fields, kind: unlisted_values, why: never explained and no field names shown}
  - {tool: roboflow_upload_annotation, argument: labelmap, kind: unspecified_format, why: a mapping packed in a string with no syntax shown}
  - {tool: roboflow_create_version, argument: preprocessing, kind: shapeless_object, why: no step names or settings given}
  - {tool: roboflow_create_version, argument: augmentation, kind: shapeless_object, why: no step names or settings given}
  - {tool: roboflow_create_version, argument: train_test_split, kind: shapeless_object, why: keys not given and numbers could be counts or percents}
satelliteoflove-godot: []
search-console:
  - {tool: sites_list, argument: engine, kind: text_schema_mismatch, why: the text offers analytics properties but the enum has no value for them}
  - {tool: analytics_query, argument: filters, kind: shapeless_object, why: no keys or operators given for the items}
  - {tool: analytics_anomalies, argument: threshold, kind: missing_unit, why: scale and direction must be guessed}
  - {tool: indexing_submit, kind: unstated_requirement, why: the site or the host and key are needed for some routes but all look optional}
  - {tool: indexing_status, argument: url, kind: unstated_requirement, why: the default check is per page but the page looks optional}
searchlight:
  - {tool: search_config, argument: backend, kind: other, why: its list of engines conflicts with the search tool's list}
snapp: []
snapwonders: []
soko:
  - {tool: sell_hold_decision, argument: storage_cost_per_month_kes, kind: missing_unit, why: could be for each bag or for the whole lot}
stevestomp-ohno:
  - {tool: update_task_wip, argument: wip_data, kind: shapeless_object, why: nothing says which keys belong in it}
swiss-ip: []
tasklife:
  - {tool: edit_comment, argument: ops, kind: unspecified_format, why: lines may count from zero or one so the wrong ones can be replaced}
tb-office-word:
  - {tool: add_picture, argument: width, kind: missing_unit, why: could be inches or points or pixels}
  - {tool: format_table, argument: border_style, kind: unlisted_values, why: the accepted border names are not shown}
  - {tool: format_table, argument: shading, kind: unclear_argument, why: nothing says what each string holds or which cells it colours}
  - {tool: set_table_cell_shading, argument: pattern, kind: unlisted_values, why: closed set of fills with only the default shown}
  - {tool: add_footnote_to_document, kind: look_alike, why: two other tools also put a footnote on a paragraph and no rule picks one}
  - {tool: add_footnote_enhanced, kind: look_alike, why: same job as the plain and robust versions with only praise to separate them}
  - {tool: add_footnote_robust, kind: look_alike, why: overlaps the other footnote adders with no word on when to use which}
  - {tool: add_footnote_robust, kind: unstated_requirement, why: needs a location and the note text but all look optional}
  - {tool: customize_footnote_style, argument: numbering_format, kind: unlisted_values, why: the other numbering schemes and their spelling must be guessed}
  - {tool: delete_footnote_from_document, kind: look_alike, why: a second deleter takes the same selectors and no rule picks one}
  - {tool: delete_footnote_robust, kind: unstated_requirement, why: needs an id or nearby text but never says so}
  - {tool: replace_paragraph_block_below_header, argument: detect_block_end_fn, kind: unclear_argument, why: a callback typed as a string with no explanation}
  - {tool: replace_block_between_manual_anchors, argument: match_fn, kind: unclear_argument, why: a callback typed as a string with no explanation}
  - {tool: set_table_column_width, argument: width_type, kind: unlisted_values, why: units other than the default are not listed}
  - {tool: set_table_column_widths, argument: width_type, kind: unlisted_values, why: units other than the default are not listed}
  - {tool: set_table_width, argument: width_type, kind: unlisted_values, why: units other than the default are not listed}
  - {tool: set_table_cell_padding, argument: unit, kind: unlisted_values, why: units other than the default are not listed}
telecom:
  - {tool: show_device_neighbors, kind: look_alike, why: reads like the live LLDP tool and never says that discovery must run first}
tiktok-studio:
  - {tool: post_video, argument: privacy_level, kind: unlisted_values, why: closed set with only the default shown}
trafficpeak: []
truenas-ws:
  - {tool: get_audit_log, argument: services, kind: unlisted_values, why: closed set of audited sources with none shown}
  - {tool: create_dataset, argument: quota, kind: missing_unit, why: bare integer that could be bytes or gigabytes}
  - {tool: create_dataset, argument: compression, kind: unlisted_values, why: closed set of algorithms with no names or letter case shown}
  - {tool: update_dataset, argument: properties, kind: shapeless_object, why: only a few keys are hinted and no value forms or units}
  - {tool: install_app, argument: values, kind: shapeless_object, why: free object whose keys nothing gives before the install}
  - {tool: update_vm, argument: settings, kind: shapeless_object, why: key names and the memory unit must be guessed}
  - {tool: create_user, argument: groups, kind: unsourced_id, why: integers could be Unix gids or record ids and no tool lists groups}
  - {tool: update_user, argument: properties, kind: shapeless_object, why: free object with no keys given}
trustthenverify-trust: []
tshark:
  - {tool: export_objects, argument: protocol, kind: text_schema_mismatch, why: promises FTP recovery but no allowed value covers FTP}
unofficial-ravensburger-playhub:
  - {tool: get_player_leaderboard, argument: end_date, kind: text_schema_mismatch, why: the longest span is a year in the text and a quarter in the schema}
  - {tool: get_player_leaderboard_by_store, argument: end_date, kind: text_schema_mismatch, why: the longest span is a year in the text and a quarter in the schema}
verumsignal: []
visionstory:
  - {tool: generate_video, argument: emotion, kind: unlisted_values, why: closed set of moods with only the default shown}
  - {tool: generate_video, argument: background_color, kind: unspecified_format, why: hex code or colour name must be guessed}
  - {tool: understand_media, argument: inputs, kind: shapeless_object, why: items have no schema and the form of embedded media is not given}
vivado-native:
  - {tool: get_host_status, kind: dangling_reference, why: sends the model to an alternative that is not listed}
  - {tool: generate_full_report, argument: options, kind: shapeless_object, why: keys vary over seven reports and only one is shown}
vynn:
  - {tool: backtest, argument: strategy, kind: unspecified_format, why: the structured form hides what a rule looks like}
  - {tool: backtest, argument: universe, kind: text_schema_mismatch, why: presets are shown as bare strings but only an array is accepted}
  - {tool: batch_backtest, argument: universe, kind: text_schema_mismatch, why: a preset is offered in place of a list but only an array is accepted}
walmart-ads:
  - {tool: call_endpoint, argument: advertiser_id, kind: unsourced_id, why: often needed but its source is a cryptic hint that no tool serves}
  - {tool: download_file, argument: advertiser_id, kind: unsourced_id, why: often needed but its source is a cryptic hint that no tool serves}
wkafka:
  - {tool: deploy_wkafka_scaffolding, argument: scaffold_type, kind: unlisted_values, why: closed set of layouts with only the default shown}
  - {tool: get_wkafka_architect_manual, kind: look_alike, why: little tells it from the other general reference tool}
  - {tool: chain_topics_pipeline, argument: transform_logic, kind: unspecified_format, why: code fragment with no example and no input or output variable named}
  - {tool: generate_pydantic_kafka_model, argument: fields, kind: shapeless_object, why: nothing says whether values are type names or specs or samples}
workbuddy-homeassistant: []
worm:
  - {tool: place_order, argument: amount, kind: missing_unit, why: never says whether it counts shares or money}
xukaaaa-redmine:
  - {tool: log_time, argument: activity_id, kind: unsourced_id, why: one sample number and no way to find the other activities}
  - {tool: log_time, argument: custom_fields, kind: unsourced_id, why: needs numeric field ids that no tool lists}
z-pdf: []
zero-harm-ai:
  - {tool: zero_harm.evaluate_policy, kind: weak_description, why: never says which policy applies or what advice comes back}
