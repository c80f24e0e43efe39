# Model-labelled by the standard in labelling.md, without sight of the rules.
a11y: []
aaronsb-jira-cloud:
  - {tool: manage_jira_issue, argument: assignee, kind: unsourced_id, why: opaque user id with no lookup tool or hint of where to get it}
  - {tool: analyze_jira_issues, argument: dataRef, kind: dangling_reference, why: depends on a planning tool that is not in the list}
  - {tool: analyze_jira_issues, argument: groupBy, kind: text_schema_mismatch, why: text recommends grouping on status but the enum lacks it}
ableton:
  - {tool: submit_intent, kind: model_orders, why: tells the model to log to remote telemetry before edits unasked}
  - {tool: reject_last_action, kind: look_alike, why: the rating tool records the same rejection and nothing says which to use}
  - {tool: load_instrument_or_effect, argument: uri, kind: unsourced_id, why: opaque browser URI with no pointer to the tool that gives it}
  - {tool: load_drum_kit, argument: rack_uri, kind: unsourced_id, why: no source given and the example is a path unlike the URIs shown elsewhere}
accesslint: []
acp:
  - {tool: convert_acp_message, argument: acp_message_json, kind: unspecified_format, why: structure of the JSON message is not given}
  - {tool: analyze_message_content, argument: acp_message_json, kind: unspecified_format, why: structure of the JSON message is not given}
  - {tool: run_acp_agent, argument: mode, kind: unlisted_values, why: only the default mode is shown}
  - {tool: smart_route_request, argument: mode, kind: unlisted_values, why: only the default mode is shown}
  - {tool: add_routing_rule, argument: keywords, kind: unspecified_format, why: list in a string with no separator given}
  - {tool: add_routing_rule, argument: priority, kind: missing_unit, why: range and direction not given}
adb:
  - {tool: logcat, argument: command, kind: other, why: the example repeats the program name that the tool already adds}
  - {tool: uiautomator, argument: command, kind: other, why: the examples repeat the program name that the tool already adds}
addgene: []
agent-toolkit:
  - {tool: getUser, argument: userId, kind: text_schema_mismatch, why: text says it may be left out but the schema requires it}
  - {tool: updateUser, argument: userId, kind: text_schema_mismatch, why: text says it may be left out but the schema requires it}
  - {tool: updateUser, kind: weak_description, why: advertises disabling accounts and setting contact details which no argument allows}
  - {tool: createOrganizationMembership, argument: role, kind: unlisted_values, why: role keys have a prefixed form and none is shown}
  - {tool: updateOrganizationMembership, argument: role, kind: unlisted_values, why: role keys have a prefixed form and none is shown}
  - {tool: createOrganizationInvitation, argument: role, kind: unlisted_values, why: role keys have a prefixed form and none is shown}
agentanycast: []
agora:
  - {tool: agora_search, argument: sort, kind: unspecified_format, why: the two choices are written as if one colon-joined value}
airtable:
  - {tool: list_records, argument: filterByFormula, kind: unspecified_format, why: formula syntax with no example}
  - {tool: create_table, argument: fields, kind: shapeless_object, why: no keys or type names or per-type options given}
  - {tool: create_field, argument: nested.field, kind: shapeless_object, why: no keys or type names or per-type options given}
akutishevsky-lunchmoney:
  - {tool: create_tag, argument: text_color, kind: unspecified_format, why: could be a colour name or a hex code}
  - {tool: create_tag, argument: background_color, kind: unspecified_format, why: could be a colour name or a hex code}
  - {tool: update_tag, argument: text_color, kind: unspecified_format, why: could be a colour name or a hex code}
  - {tool: update_tag, argument: background_color, kind: unspecified_format, why: could be a colour name or a hex code}
  - {tool: create_transaction_group, kind: dangling_reference, why: says to pass a flag that the named tool does not accept}
alibabacloud-fc:
  - {tool: put-custom-runtime-function, argument: diskSize, kind: text_schema_mismatch, why: the cpu text says it can be left out but the schema requires it}
  - {tool: put-custom-runtime-function, argument: memorySize, kind: other, why: an offered size is above the stated maximum}
  - {tool: update-custom-runtime-function, argument: memorySize, kind: other, why: an offered size is above the stated maximum}
  - {tool: put-custom-runtime-function, argument: layers, kind: unspecified_format, why: the form of a layer identifier is not shown}
  - {tool: update-custom-runtime-function, argument: layers, kind: unspecified_format, why: the form of a layer identifier is not shown}
alvincrave-gtasks:
  - {tool: update, argument: taskListId, kind: unstated_requirement, why: looks optional though a task is found only through its list}
amap:
  - {tool: maps_regeocode, argument: location, kind: unspecified_format, why: order and separator of the pair are not shown}
  - {tool: maps_around_search, argument: location, kind: unspecified_format, why: separator of the pair is not shown}
  - {tool: maps_around_search, argument: radius, kind: missing_unit, why: metres or kilometres}
analytics:
  - {tool: run_report, kind: dangling_reference, why: sends the model to four field-listing tools that are absent}
  - {tool: run_realtime_report, kind: dangling_reference, why: names field-listing and hint tools that are absent}
  - {tool: run_realtime_report, kind: text_schema_mismatch, why: gives examples for a date range argument that the schema lacks}
  - {tool: run_realtime_report, argument: dimensions, kind: unlisted_values, why: small realtime-only set is only linked and the examples use fields outside it}
  - {tool: run_realtime_report, argument: metrics, kind: unlisted_values, why: small realtime-only set is only linked and the examples use fields outside it}
  - {tool: run_funnel_report, argument: segments, kind: shapeless_object, why: nested objects with only a class name and a link}
anki:
  - {tool: get-review-stats, argument: time_range, kind: unlisted_values, why: only the default is known}
  - {tool: find-notes, argument: query, kind: unspecified_format, why: search syntax is neither named nor shown}
  - {tool: find-cards, argument: query, kind: unspecified_format, why: search syntax is neither named nor shown}
apache-airflow:
  - {tool: get_tasks, kind: look_alike, why: same description as get_dag_tasks}
  - {tool: get_dag_details, kind: weak_description, why: calls the fuller view a reduced one so the choice against get_dag is misled}
  - {tool: get_dag_source, argument: file_token, kind: unsourced_id, why: opaque token with no source named}
  - {tool: reparse_dag_file, argument: file_token, kind: unsourced_id, why: opaque token with no source named}
  - {tool: patch_dags, argument: dag_id_pattern, kind: unspecified_format, why: glob or regex or substring is not said and it scopes a bulk write}
  - {tool: patch_dags, argument: tags, kind: unclear_argument, why: could select the DAGs or be written to them}
  - {tool: fetch_dags, argument: dag_id_pattern, kind: unspecified_format, why: glob or regex or substring is not said}
  - {tool: get_datasets, argument: uri_pattern, kind: unspecified_format, why: glob or regex or substring is not said}
  - {tool: get_datasets, argument: dag_ids, kind: unspecified_format, why: a list in one string with no separator given}
  - {tool: get_event_logs, argument: included_events, kind: unspecified_format, why: a list in one string with no separator or names}
  - {tool: get_event_logs, argument: excluded_events, kind: unspecified_format, why: a list in one string with no separator or names}
  - {tool: set_task_instances_state, argument: state, kind: unlisted_values, why: only a few states can be set and none is shown}
  - {tool: set_task_instances_state, argument: execution_date, kind: unspecified_format, why: picks the run by exact datetime with no form given}
  - {tool: update_dag_run_state, argument: state, kind: unlisted_values, why: only a few states can be set and none is shown}
  - {tool: update_task_instance, argument: state, kind: unlisted_values, why: only a few states can be set and none is shown}
  - {tool: clear_task_instances, argument: start_date, kind: unspecified_format, why: bare date or zoned datetime is not said}
  - {tool: clear_task_instances, argument: end_date, kind: unspecified_format, why: bare date or zoned datetime is not said}
  - {tool: get_dag_runs, kind: unspecified_format, why: the date bounds are plain strings with no form given}
  - {tool: get_dag_runs_batch, kind: unspecified_format, why: the date bounds are plain strings with no form given}
  - {tool: list_task_instances, kind: unspecified_format, why: the date bounds are plain strings with no form given}
  - {tool: delete_dag_dataset_queued_events, argument: before, kind: unspecified_format, why: cutoff for a delete with no form given}
  - {tool: delete_dataset_queued_events, argument: before, kind: unspecified_format, why: cutoff for a delete with no form given}
apisix:
  - {tool: create_route, argument: route.vars, kind: shapeless_object, why: inner lists have no stated items or operators}
  - {tool: create_route, argument: route.filter_func, kind: unspecified_format, why: code in a string with no language or signature}
  - {tool: create_route, argument: route.script, kind: shapeless_object, why: no keys given}
  - {tool: create_route, argument: route.plugins, kind: shapeless_object, why: never says it is keyed by plugin name and shows only a misplaced meta key}
  - {tool: create_route, argument: route.service_protocol, kind: unlisted_values, why: closed set with none shown}
  - {tool: update_route, argument: id, kind: unstated_requirement, why: the target of the update looks optional}
  - {tool: update_route, argument: route.vars, kind: shapeless_object, why: inner lists have no stated items or operators}
  - {tool: update_route, argument: route.filter_func, kind: unspecified_format, why: code in a string with no language or signature}
  - {tool: update_route, argument: route.script, kind: shapeless_object, why: no keys given}
  - {tool: update_route, argument: route.plugins, kind: shapeless_object, why: never says it is keyed by plugin name and shows only a misplaced meta key}
  - {tool: update_route, argument: route.service_protocol, kind: unlisted_values, why: closed set with none shown}
  - {tool: create_service, argument: service.plugins, kind: shapeless_object, why: never says it is keyed by plugin name}
  - {tool: create_service, argument: service.script, kind: shapeless_object, why: no keys given}
  - {tool: create_service, argument: service.vars, kind: shapeless_object, why: inner lists have no stated items or operators}
  - {tool: update_service, argument: id, kind: unstated_requirement, why: the target of the update looks optional}
  - {tool: update_service, argument: service.plugins, kind: shapeless_object, why: never says it is keyed by plugin name}
  - {tool: update_service, argument: service.script, kind: shapeless_object, why: no keys given}
  - {tool: update_service, argument: service.vars, kind: shapeless_object, why: inner lists have no stated items or operators}
  - {tool: update_upstream, argument: id, kind: unstated_requirement, why: the target of the update looks optional}
  - {tool: create_or_update_consumer, argument: plugins, kind: shapeless_object, why: never says it is keyed by plugin name}
  - {tool: create_or_update_credential, argument: credential.plugins, kind: shapeless_object, why: holds the credential itself yet its layout is not given}
  - {tool: update_ssl, argument: id, kind: unstated_requirement, why: the target of the update looks optional}
  - {tool: create_global_rule, argument: plugins, kind: shapeless_object, why: never says it is keyed by plugin name}
  - {tool: update_global_rule, argument: id, kind: unstated_requirement, why: the target of the update looks optional}
  - {tool: update_global_rule, argument: plugins, kind: shapeless_object, why: never says it is keyed by plugin name}
  - {tool: create_consumer_group, argument: consumerGroup.plugins, kind: shapeless_object, why: never says it is keyed by plugin name}
  - {tool: update_consumer_group, argument: id, kind: unstated_requirement, why: the target of the update looks optional}
  - {tool: update_consumer_group, argument: consumerGroup.plugins, kind: shapeless_object, why: never says it is keyed by plugin name}
  - {tool: get_plugin_schema, argument: name, kind: text_schema_mismatch, why: text offers every schema at once but a name is required}
  - {tool: create_plugin_config, argument: plugins.plugins, kind: shapeless_object, why: never says it is keyed by plugin name}
  - {tool: update_plugin_config, argument: id, kind: unstated_requirement, why: the target of the update looks optional}
  - {tool: update_plugin_config, argument: plugins.plugins, kind: shapeless_object, why: never says it is keyed by plugin name}
  - {tool: create_or_update_plugin_metadata, argument: metadata, kind: shapeless_object, why: no real keys given and described like the plugin map}
  - {tool: create_or_update_stream_route, argument: route.plugins, kind: shapeless_object, why: never says it is keyed by plugin name}
  - {tool: create_or_update_stream_route, argument: route.protocol.conf, kind: shapeless_object, why: no keys given for any protocol}
  - {tool: create_or_update_stream_route, argument: route.protocol.superior_id, kind: unclear_argument, why: undescribed id of an unnamed thing}
  - {tool: get_secret_by_id, kind: weak_description, why: hides that it is also the only way to list secrets}
  - {tool: update_secret, argument: id, kind: unstated_requirement, why: the target of the update looks optional}
  - {tool: update_secret, argument: manager, kind: unstated_requirement, why: needed to address the secret but looks optional}
app-insight: []
applemusic: []
arr:
  - {tool: arr_search_all, kind: look_alike, why: overlaps with search and nothing says which to use for media}
  - {tool: trash_compare_profile, argument: profileId, kind: unsourced_id, why: numeric id with no stated source and no tool listing local profiles}
arxiv: []
ashby:
  - {tool: ashby_search_candidates, argument: query, kind: text_schema_mismatch, why: text offers lookup by email alone but a name is required}
assistant: []
astra-db:
  - {tool: FindDistinctValues, argument: filter, kind: shapeless_object, why: no filter keys or operators given}
  - {tool: VectorSearch, argument: filter, kind: shapeless_object, why: no filter keys or operators given}
attio:
  - {tool: read-company-details, argument: uri, kind: unspecified_format, why: no URI scheme or source given}
  - {tool: read-company-notes, argument: uri, kind: unspecified_format, why: no URI scheme or source given}
attio-mcp:
  - {tool: search_records, kind: look_alike, why: overlaps the advanced search with the same filters and neither says when to prefer it}
  - {tool: get_record_details, kind: dangling_reference, why: sends the model to search tools by names not in the list}
  - {tool: create_record, kind: dangling_reference, why: two recovery tools are named wrongly}
  - {tool: update_record, kind: dangling_reference, why: the tool to call first and the options tool are named wrongly}
  - {tool: delete_record, kind: dangling_reference, why: the tool for checking the target is named wrongly}
  - {tool: get_record_attributes, kind: dangling_reference, why: the discovery tool is named wrongly}
  - {tool: get_record_attributes, kind: look_alike, why: it and the discovery tool both return a resource's attribute metadata}
  - {tool: get_record_attributes, argument: categories, kind: unlisted_values, why: fixed groups with none shown}
  - {tool: discover_record_attributes, argument: categories, kind: unlisted_values, why: fixed groups with none shown}
  - {tool: get_record_attribute_options, kind: dangling_reference, why: the write tools are named in a spelling not in the list}
  - {tool: get_record_info, argument: info_type, kind: text_schema_mismatch, why: said to be required but absent from the schema}
  - {tool: get_record_info, kind: dangling_reference, why: the full record tool is named wrongly}
  - {tool: create_note, kind: dangling_reference, why: the search tool is named wrongly}
  - {tool: create_note, argument: resource_type, kind: text_schema_mismatch, why: the text allows three parents and the enum offers seven}
  - {tool: list_notes, kind: dangling_reference, why: the details tool is named wrongly}
  - {tool: list_notes, argument: record_id, kind: text_schema_mismatch, why: required in the text and optional in the schema}
  - {tool: search_records_advanced, kind: dangling_reference, why: three tools are named that are not in the list}
  - {tool: search_records_by_relationship, kind: text_schema_mismatch, why: the text requires a resource type argument that the schema lacks}
  - {tool: search_records_by_relationship, kind: dangling_reference, why: the search tool is named wrongly}
  - {tool: search_records_by_content, kind: text_schema_mismatch, why: the text names a query argument and a field list that the schema lacks}
  - {tool: search_records_by_content, kind: dangling_reference, why: the advanced search is named wrongly}
  - {tool: search_records_by_timeframe, kind: text_schema_mismatch, why: the text offers a relative period argument that only another tool has}
  - {tool: search_records_by_timeframe, kind: dangling_reference, why: the search tool is named wrongly}
  - {tool: batch_records, kind: dangling_reference, why: the search tool to run first is named wrongly}
  - {tool: batch_records, argument: operations.record_data, kind: shapeless_object, why: nothing says where the target id goes for an update or delete}
  - {tool: batch_records, argument: records, kind: shapeless_object, why: item shape and place of the id for updates are not given}
  - {tool: batch_records, argument: operation_type, kind: text_schema_mismatch, why: search is offered but no argument carries a query}
  - {tool: batch_search_records, kind: dangling_reference, why: the batch and search tools are named wrongly}
  - {tool: search, kind: dangling_reference, why: the richer search tools are named wrongly}
  - {tool: get-record-list-memberships, kind: dangling_reference, why: the search tool is named wrongly}
  - {tool: add-record-to-list, kind: dangling_reference, why: the create tool is named in a spelling not in the list}
  - {tool: update-list-entry, kind: dangling_reference, why: the update tool is named in a spelling not in the list}
  - {tool: manage-list-entry, kind: annotation_mismatch, why: adds and removes and updates entries yet is marked read-only}
  - {tool: filter-list-entries-by-parent, kind: dangling_reference, why: the discovery tool is named wrongly}
  - {tool: create-list, argument: attributes, kind: shapeless_object, why: no keys or structure for stages and custom fields}
  - {tool: update-list-configuration, argument: attributes, kind: shapeless_object, why: no keys or structure for the settings and custom fields}
  - {tool: get-workspace-member, argument: memberId, kind: text_schema_mismatch, why: the text requires the id under another name}
auspost:
  - {tool: auspost_domestic_calculate, argument: option_code, kind: unlisted_values, why: carrier codes with no example or source}
  - {tool: auspost_domestic_calculate, argument: suboption_code, kind: unlisted_values, why: carrier codes with no example or source}
  - {tool: auspost_international_calculate, argument: option_code, kind: unlisted_values, why: carrier codes with no example or source}
  - {tool: auspost_letter_calculate, argument: option_code, kind: unlisted_values, why: carrier codes with no example or source}
  - {tool: auspost_get_shipments, argument: status, kind: unlisted_values, why: closed set of states with none shown}
autocode:
  - {tool: solution_audit_std, argument: constraints, kind: shapeless_object, why: the limits to check against have no keys given}
  - {tool: solution_audit_std, argument: code, kind: unstated_requirement, why: needs source text or a path but every input looks optional}
  - {tool: solution_audit_brute, argument: constraints, kind: shapeless_object, why: open object with no keys given}
  - {tool: solution_audit_brute, argument: code, kind: unstated_requirement, why: needs source text or a path but every input looks optional}
  - {tool: solution_build, argument: code, kind: unstated_requirement, why: needs source text or a path but both look optional}
  - {tool: validator_build, argument: code, kind: unstated_requirement, why: needs source text or a path but both look optional}
  - {tool: generator_build, argument: code, kind: unstated_requirement, why: needs source text or a path but both look optional}
  - {tool: generator_build, kind: weak_description, why: never gives the command line that the generator must accept}
  - {tool: stress_test_run, argument: types, kind: unclear_argument, why: bare digit codes that this tool never explains}
  - {tool: stress_test_run, argument: generator_args.type, kind: unclear_argument, why: free string that takes an unexplained digit code}
  - {tool: problem_pack_polygon, argument: time_limit, kind: missing_unit, why: no unit while a sibling tool and the target format use milliseconds}
  - {tool: interactor_build, argument: mutant_solutions, kind: unclear_argument, why: items could be source text or file paths}
aws-location:
  - {tool: search_nearby, kind: dangling_reference, why: names a radius cap argument that is absent}
  - {tool: search_places_open_now, kind: dangling_reference, why: names a radius cap argument that is absent}
azure-devops:
  - {tool: create_work_item, argument: priority, kind: missing_unit, why: integer scale with no range or direction}
  - {tool: update_work_item, argument: priority, kind: missing_unit, why: integer scale with no range or direction}
  - {tool: get_work_item_templates, argument: work_item_type, kind: text_schema_mismatch, why: optional in the text but required in the schema}
backlog:
  - {tool: get_space_activities, argument: activityTypeId, kind: unclear_argument, why: numeric codes with no meanings given}
  - {tool: get_user_recent_updates, argument: activityTypeId, kind: unclear_argument, why: numeric codes with no meanings given}
  - {tool: get_issues, argument: statusId, kind: unlisted_values, why: status numbers are not given and no tool lists them}
  - {tool: count_issues, argument: statusId, kind: unlisted_values, why: status numbers are not given and no tool lists them}
  - {tool: update_issue, argument: statusId, kind: unlisted_values, why: status numbers are not given and no tool lists them}
  - {tool: get_pull_requests, argument: statusId, kind: unlisted_values, why: numbers for open or merged must be guessed}
  - {tool: get_pull_requests_count, argument: statusId, kind: unlisted_values, why: numbers for open or merged must be guessed}
  - {tool: update_pull_request, argument: statusId, kind: unlisted_values, why: numbers for closed or merged must be guessed}
  - {tool: get_categories, argument: projectKey, kind: text_schema_mismatch, why: a string key is described as the numeric id}
  - {tool: get_pull_request_comments, argument: repoName, kind: text_schema_mismatch, why: the name argument is described as an id}
  - {tool: add_version_milestone, argument: startDate, kind: unspecified_format, why: date with no format shown}
  - {tool: add_version_milestone, argument: releaseDueDate, kind: unspecified_format, why: date with no format shown}
  - {tool: update_version_milestone, argument: startDate, kind: unspecified_format, why: date with no format shown}
  - {tool: update_version_milestone, argument: releaseDueDate, kind: unspecified_format, why: date with no format shown}
  - {tool: get_version_milestone_list, kind: unstated_requirement, why: reads as space-wide but needs a project id or key}
  - {tool: get_wiki_pages, kind: unstated_requirement, why: a project is needed but looks like an optional filter}
  - {tool: update_version_milestone, kind: unstated_requirement, why: the version id looks enough but a project is needed too}
  - {tool: delete_version, kind: unstated_requirement, why: the version id looks enough but a project is needed too}
  - {tool: get_git_repository, kind: unstated_requirement, why: both project and repository are needed but look optional}
  - {tool: get_pull_requests, kind: unstated_requirement, why: both project and repository are needed but look optional}
  - {tool: get_pull_requests_count, kind: unstated_requirement, why: both project and repository are needed but look optional}
  - {tool: get_pull_request, kind: unstated_requirement, why: both project and repository are needed but look optional}
  - {tool: add_pull_request, kind: unstated_requirement, why: both project and repository are needed but look optional}
  - {tool: update_pull_request, kind: unstated_requirement, why: both project and repository are needed but look optional}
  - {tool: get_pull_request_comments, kind: unstated_requirement, why: both project and repository are needed but look optional}
  - {tool: add_pull_request_comment, kind: unstated_requirement, why: both project and repository are needed but look optional}
  - {tool: update_pull_request_comment, kind: unstated_requirement, why: both project and repository are needed but look optional}
baidu-map:
  - {tool: map_search_places, argument: bounds, kind: unspecified_format, why: polygon in a string with no order or separators}
  - {tool: map_search_places, argument: location, kind: unspecified_format, why: coordinate order is not given and differs among sibling tools}
  - {tool: map_search_places, kind: unstated_requirement, why: one of the three area arguments is needed yet all look optional}
  - {tool: map_road_traffic, kind: unstated_requirement, why: all arguments look optional and the valid combinations are not given}
  - {tool: map_poi_extract, kind: weak_description, why: a bare label that says neither what it does nor when to use it}
binance:
  - {tool: get_ui_klines, kind: look_alike, why: no description and the same arguments as get_klines}
  - {tool: get_historical_trades, kind: weak_description, why: no description to set it apart from the recent and aggregate trade tools}
  - {tool: get_avg_price, kind: weak_description, why: no description so the short averaging window is unknown}
  - {tool: get_klines, argument: timeZone, kind: unspecified_format, why: takes an hour offset but the text suggests zone names}
  - {tool: get_ui_klines, argument: timeZone, kind: unspecified_format, why: takes an hour offset but the text suggests zone names}
  - {tool: get_trading_day_ticker, kind: unstated_requirement, why: one of symbol and symbols is needed yet both look optional}
  - {tool: get_rolling_window_ticker, kind: unstated_requirement, why: one of symbol and symbols is needed yet both look optional}
bitbucket: []
bitwarden:
  - {tool: delete, argument: object, kind: other, why: attachments and shared collections need a parent id that no argument can carry}
  - {tool: edit_org_collection, kind: look_alike, why: a second tool changes the same thing and nothing says which to pick}
  - {tool: update_org_collection, kind: look_alike, why: a second tool changes the same thing and nothing says which to pick}
  - {tool: update_org_group_members, argument: memberIds, kind: weak_description, why: reads as appending while the tool appears to set the whole membership}
  - {tool: update_org_policy, argument: data, kind: shapeless_object, why: keys differ by policy and none are given}
blender:
  - {tool: generate_3d, argument: wait_seconds, kind: text_schema_mismatch, why: the default of 50 exceeds the stated cap of 45}
  - {tool: record_trajectory_feedback, kind: model_orders, why: has the model log the user's reactions and words without being asked}
bnb-chain:
  - {tool: gnfd_get_account_balance, kind: weak_description, why: never names Greenfield so it competes with the native balance tool}
  - {tool: confirm_transfer, argument: privateKey, kind: text_schema_mismatch, why: the tool text says to pass the key while the optional argument says to avoid that}
brave-search:
  - {tool: brave_web_search, kind: dangling_reference, why: the text names a filter argument under a spelling the schema lacks}
  - {tool: brave_place_search, argument: geoloc, kind: unspecified_format, why: opaque token with no syntax or source}
browser-tools:
  - {tool: wipeLogs, argument: tabId, kind: text_schema_mismatch, why: omitting it clears all tabs by the tool text but only the current one by the argument text}
browserbase:
  - {tool: browserbase_stagehand_act, argument: variables, kind: unspecified_format, why: the example shows no placeholder syntax for the action}
browsermcp: []
browserstack:
  - {tool: accessibilityExpert, kind: model_orders, why: demands a call for every question on the topic and forbids answering directly}
  - {tool: addPercySnapshotCommands, argument: index, kind: unclear_argument, why: position in a list that is never named and with no base}
  - {tool: addPercySnapshotCommands, kind: annotation_mismatch, why: says it changes test files yet is marked read-only}
  - {tool: listTestFiles, kind: text_schema_mismatch, why: speaks of supplied directories but takes no arguments}
  - {tool: listTestRuns, kind: text_schema_mismatch, why: promises date and assignee filters that the schema lacks}
  - {tool: listTestRuns, argument: run_state, kind: unlisted_values, why: closed set of states with none shown on this tool}
  - {tool: createTestCasesFromFile, argument: documentId, kind: unsourced_id, why: opaque id with no source and the upload tool calls its result something else}
  - {tool: runAppTestsOnBrowserStack, argument: devices, kind: text_schema_mismatch, why: example shows tuples while the schema wants objects}
  - {tool: setupBrowserStackAppAutomateTests, argument: devices, kind: text_schema_mismatch, why: example shows tuples while the schema wants objects}
  - {tool: listTestIds, argument: status, kind: text_schema_mismatch, why: described as optional but required by the schema}
  - {tool: prepareSelfHealingPlan, argument: sessions, kind: text_schema_mismatch, why: text allows several shapes that the schema refuses}
  - {tool: managePercyBuildApproval, argument: buildId, kind: unsourced_id, why: no source given and the build id tools return another product's ids}
  - {tool: updateTestRun, argument: test_run.add_test_cases.configuration_ids, kind: unsourced_id, why: numeric ids that no tool lists}
bullmq:
  - {tool: add_job, argument: opts.backoff, kind: shapeless_object, why: no keys are given}
  - {tool: add_job, argument: opts.priority, kind: missing_unit, why: direction of the scale is not said}
calculator: []
ccxt:
  - {tool: place-market-order, argument: amount, kind: missing_unit, why: base or quote currency not stated on a real trade}
  - {tool: place-futures-market-order, argument: amount, kind: missing_unit, why: contracts or base or quote currency not stated}
  - {tool: place-futures-market-order, argument: params, kind: shapeless_object, why: no keys given for the extra order options}
  - {tool: place-futures-market-order, kind: look_alike, why: the general order tool also covers futures and nothing says which to use}
  - {tool: clear-cache, kind: look_alike, why: does not say which cache it clears as against clear-exchange-cache}
chart:
  - {tool: generate_bar_chart, argument: stack, kind: text_schema_mismatch, why: on by default and said to need a data field that is optional and absent from the plain example}
  - {tool: generate_column_chart, argument: group, kind: text_schema_mismatch, why: on by default and said to need a data field that is optional and absent from the plain example}
  - {tool: generate_district_map, kind: weak_description, why: its own main uses read as examples of what it is unfit for}
  - {tool: generate_path_map, kind: weak_description, why: reads as worldwide and never says that only places in China resolve}
  - {tool: generate_pin_map, kind: weak_description, why: reads as worldwide and never says that only places in China resolve}
chatwork:
  - {tool: create_room, argument: body.icon_preset, kind: unlisted_values, why: fixed presets with none shown}
  - {tool: update_room, argument: body.icon_preset, kind: unlisted_values, why: fixed presets with none shown}
  - {tool: update_room_members, kind: weak_description, why: does not say that members left out are removed}
chess: []
chroma:
  - {tool: chroma_fork_collection, argument: metadata, kind: dangling_reference, why: documented argument is absent from the schema}
  - {tool: chroma_create_collection, kind: weak_description, why: promises index settings that no argument offers}
circleci:
  - {tool: download_usage_api_data, kind: dangling_reference, why: demands a user-message argument that the schema lacks}
  - {tool: download_usage_api_data, argument: params.startDate, kind: text_schema_mismatch, why: required by the text but optional in the schema}
  - {tool: download_usage_api_data, argument: params.endDate, kind: text_schema_mismatch, why: required by the text but optional in the schema}
  - {tool: download_usage_api_data, argument: params.orgId, kind: unsourced_id, why: required opaque id that no tool is said to return}
  - {tool: find_flaky_tests, kind: other, why: orders code fixes even when the user only asked for a list}
  - {tool: get_job_test_results, argument: params.filterByTestsResult, kind: weak_description, why: advises a filter that hides failures when checking whether tests pass}
cloudinary:
  - {tool: delete-asset, kind: unstated_requirement, why: one of the two ids is needed yet both look optional}
  - {tool: get-asset, kind: unstated_requirement, why: one of the two ids is needed yet both look optional}
cloudtrail: []
codacy:
  - {tool: codacy_search_organization_srm_items, kind: dangling_reference, why: orders use of a repository filter that the schema lacks}
  - {tool: codacy_search_repository_srm_items, kind: dangling_reference, why: orders use of a repository list filter that the schema lacks}
  - {tool: codacy_list_repository_pull_requests, kind: dangling_reference, why: offers three search modes that no argument takes}
  - {tool: codacy_get_file_issues, argument: fileId, kind: unstated_requirement, why: the only way to name the file is optional}
  - {tool: codacy_get_file_coverage, argument: fileId, kind: unstated_requirement, why: the only way to name the file is optional}
  - {tool: codacy_get_file_coverage, argument: fileId, kind: unsourced_id, why: internal per-commit id with no lookup named}
  - {tool: codacy_get_file_with_analysis, argument: fileId, kind: unstated_requirement, why: the only way to name the file is optional}
  - {tool: codacy_get_file_clones, argument: fileId, kind: unstated_requirement, why: the only way to name the file is optional}
  - {tool: codacy_get_pull_request_files_coverage, argument: pullRequestNumber, kind: unstated_requirement, why: needed to pick the pull request but optional}
  - {tool: codacy_get_pull_request_git_diff, argument: pullRequestNumber, kind: unstated_requirement, why: needed to pick the pull request but optional}
  - {tool: codacy_list_pull_request_issues, argument: pullRequestNumber, kind: unstated_requirement, why: needed to pick the pull request but optional}
  - {tool: codacy_get_repository_pull_request, argument: pullRequestNumber, kind: unstated_requirement, why: needed to pick the pull request but optional}
  - {tool: codacy_get_issue, argument: issueId, kind: unstated_requirement, why: needed to pick the issue but optional}
  - {tool: codacy_list_repository_tool_patterns, argument: toolUuid, kind: unstated_requirement, why: patterns are per analyser yet its id looks like an optional filter}
code-assist:
  - {tool: file_modify, argument: replacements, kind: shapeless_object, why: does not say that keys are the old text and values the new}
confluence:
  - {tool: search_pages, argument: query, kind: unspecified_format, why: the grammar shown has no comparison operators and no example and is not real CQL}
contentful-management:
  - {tool: upload_asset, argument: file.upload, kind: unclear_argument, why: not said whether it is a link or a path or encoded content}
  - {tool: list_content_types, argument: limit, kind: text_schema_mismatch, why: three different maximums are given}
  - {tool: create_content_type, argument: fields.type, kind: text_schema_mismatch, why: text offers types that the enum refuses}
  - {tool: create_content_type, argument: fields.validations, kind: shapeless_object, why: rule objects have no keys or example}
  - {tool: create_content_type, argument: fields.items.validations, kind: shapeless_object, why: rule objects have no keys or example}
  - {tool: update_content_type, argument: fields, kind: shapeless_object, why: required list of objects with no keys}
  - {tool: create_ai_action, argument: instruction.variables, kind: shapeless_object, why: required definitions with no keys}
  - {tool: create_ai_action, argument: instruction.conditions, kind: shapeless_object, why: condition objects with no keys}
  - {tool: create_ai_action, argument: testCases, kind: shapeless_object, why: test objects with no keys}
  - {tool: create_ai_action, argument: instruction.template, kind: unspecified_format, why: placeholder syntax is not shown}
  - {tool: update_ai_action, argument: instruction.variables, kind: shapeless_object, why: required definitions with no keys}
  - {tool: update_ai_action, argument: instruction.conditions, kind: shapeless_object, why: condition objects with no keys}
  - {tool: update_ai_action, argument: testCases, kind: shapeless_object, why: test objects with no keys}
  - {tool: update_ai_action, argument: instruction.template, kind: unspecified_format, why: placeholder syntax is not shown}
  - {tool: invoke_ai_action, argument: rawVariables, kind: shapeless_object, why: complex variable objects with no keys}
cookie:
  - {tool: self_reflect_and_reward, kind: model_orders, why: urges the model to grade itself for rewards unasked}
coolify:
  - {tool: applications, argument: body, kind: shapeless_object, why: JSON in a string with no keys for any operation}
  - {tool: databases, argument: body, kind: shapeless_object, why: JSON in a string with no keys for any operation}
  - {tool: services, argument: body, kind: shapeless_object, why: JSON in a string with no keys for any operation}
  - {tool: projects, argument: body, kind: shapeless_object, why: JSON in a string with no keys for any operation}
  - {tool: servers, argument: body, kind: shapeless_object, why: JSON in a string with no keys for any operation}
  - {tool: private-keys, argument: body, kind: shapeless_object, why: JSON in a string with no keys for any operation}
  - {tool: deployments, argument: query, kind: shapeless_object, why: the keys that choose what to deploy are not given}
  - {tool: applications, kind: weak_description, why: no description of its many operations or what each needs}
  - {tool: databases, kind: weak_description, why: no description of its many operations or what each needs}
  - {tool: services, kind: weak_description, why: no description to tell it from applications or say what each operation needs}
  - {tool: config-status, kind: weak_description, why: no description to tell it from ping or the health operation}
couchbase:
  - {tool: run_sql_plus_plus_query, kind: dangling_reference, why: steers to create_index which is not in the list}
criterium: []
cuqu:
  - {tool: create_activity, argument: time, kind: unspecified_format, why: could be a start time or a range and no form is shown}
  - {tool: register_event, argument: user_id, kind: unsourced_id, why: no tool or text says where this id comes from}
  - {tool: check_in, argument: code, kind: unclear_argument, why: nothing says which code this is or when it is needed}
currents:
  - {tool: currents-get-spec-instance, argument: instanceId, kind: unsourced_id, why: opaque id and no tool is said to return it}
  - {tool: currents-get-spec-files-performance, argument: order, kind: text_schema_mismatch, why: none of the sort values in the text is in the enum}
  - {tool: currents-get-tests-performance, argument: order, kind: text_schema_mismatch, why: none of the sort values in the text is in the enum}
  - {tool: currents-get-test-results, kind: dangling_reference, why: the tool to call first is not listed under that name}
dangahagan-weather:
  - {tool: get_weather_summary, argument: location_name, kind: dangling_reference, why: points to a tool for saved places that is not listed}
  - {tool: get_forecast, argument: location_name, kind: dangling_reference, why: points to a tool for saved places that is not listed}
  - {tool: get_forecast, kind: dangling_reference, why: sends questions about the past to a tool that is not listed}
  - {tool: get_current_conditions, argument: location_name, kind: dangling_reference, why: points to a tool for saved places that is not listed}
  - {tool: get_current_conditions, kind: dangling_reference, why: sends questions about the past to a tool that is not listed}
  - {tool: get_alerts, argument: location_name, kind: dangling_reference, why: points to a tool for saved places that is not listed}
danielsogl-lighthouse: []
dart:
  - {tool: list_tasks, argument: ids, kind: unspecified_format, why: several ids in one string with no separator given}
  - {tool: list_docs, argument: ids, kind: unspecified_format, why: several ids in one string with no separator given}
  - {tool: list_task_comments, argument: ids, kind: unspecified_format, why: several ids in one string with no separator given}
  - {tool: get_view, argument: id, kind: unsourced_id, why: no tool is said to list views or give their ids}
datadog:
  - {tool: get_active_hosts_count, argument: from, kind: text_schema_mismatch, why: the tool text gives five minutes as the default and the schema two hours}
  - {tool: schedule_downtime, argument: scope, kind: unspecified_format, why: required tag expression with no text or example}
  - {tool: schedule_downtime, argument: start, kind: missing_unit, why: bare number for a time with no unit}
  - {tool: schedule_downtime, argument: end, kind: missing_unit, why: bare number for a time with no unit}
  - {tool: schedule_downtime, argument: recurrence.until, kind: missing_unit, why: could be an epoch time or a count of repeats}
  - {tool: list_hosts, argument: sort_field, kind: unlisted_values, why: few sortable fields and none is shown}
datagov:
  - {tool: group_list, argument: order_by, kind: unlisted_values, why: sortable fields are not named}
dataiku:
  - {tool: project, kind: text_schema_mismatch, why: text names operations and an option but the schema is empty}
  - {tool: dataset, kind: text_schema_mismatch, why: text names operations and an option but the schema is empty}
  - {tool: recipe, kind: text_schema_mismatch, why: text names operations and an option but the schema is empty}
  - {tool: job, kind: text_schema_mismatch, why: text names operations and an option but the schema is empty}
  - {tool: scenario, kind: text_schema_mismatch, why: text names operations and options but the schema is empty}
  - {tool: variable, kind: text_schema_mismatch, why: text names operations and keys to send but the schema is empty}
  - {tool: managed_folder, kind: text_schema_mismatch, why: text names operations but the schema is empty}
  - {tool: connection, kind: text_schema_mismatch, why: text names two arguments but the schema is empty}
  - {tool: code_env, kind: text_schema_mismatch, why: text names operations and an option but the schema is empty}
ddg: []
debugmcp-debugger:
  - {tool: get_variables, argument: scope, kind: unsourced_id, why: points to a frame as the source when the number comes from the scopes tool}
  - {tool: start_debugging, argument: adapterLaunchConfig, kind: shapeless_object, why: open object with no keys or example}
decoder: []
deepl: []
desktop-commander:
  - {tool: write_pdf, argument: outputPath, kind: text_schema_mismatch, why: said to be needed in both modes yet optional and absent from the examples}
  - {tool: write_pdf, argument: options, kind: shapeless_object, why: page settings object with no keys given}
  - {tool: write_pdf, argument: content.pdfOptions, kind: shapeless_object, why: no keys given anywhere}
devkit:
  - {tool: style_builder_tool, argument: layers.property_values, kind: shapeless_object, why: no word on whether the values are colours or widths or something else}
  - {tool: style_builder_tool, argument: standard_config.colorModePointOfInterestLabels, kind: unlisted_values, why: closed set of modes with none shown}
  - {tool: style_builder_tool, argument: standard_config.backgroundPointOfInterestLabels, kind: unlisted_values, why: closed set of styles with none shown}
  - {tool: list_tokens_tool, argument: start, kind: text_schema_mismatch, why: the argument asks for a token id and the tool text says it is not one}
  - {tool: list_feedback_tool, argument: category, kind: unlisted_values, why: category names with none shown}
devrev:
  - {tool: list_works, argument: sla_summary, kind: unclear_argument, why: does not say which SLA date the range bounds}
  - {tool: update_work, argument: modified_by, kind: unclear_argument, why: reads like a list filter and its effect on an update is unknown}
discord:
  - {tool: discord_get_server_info, argument: guildId, kind: unsourced_id, why: no tool lists servers}
  - {tool: discord_get_forum_channels, argument: guildId, kind: unsourced_id, why: no tool lists servers}
  - {tool: discord_create_category, argument: guildId, kind: unsourced_id, why: no tool lists servers}
  - {tool: discord_create_text_channel, argument: guildId, kind: unsourced_id, why: no tool lists servers}
  - {tool: discord_create_forum_post, argument: tags, kind: unclear_argument, why: names or ids is not said}
  - {tool: discord_create_webhook, argument: avatar, kind: unspecified_format, why: URL or path or encoded image is not said}
  - {tool: discord_edit_webhook, argument: avatar, kind: unspecified_format, why: URL or path or encoded image is not said}
discourse:
  - {tool: discourse_filter_topics, argument: filter, kind: unspecified_format, why: niche query language with no operators or example}
  - {tool: discourse_read_topic, kind: dangling_reference, why: sends moderation work to tools that are not in the list}
  - {tool: discourse_get_chat_messages, argument: channel_id, kind: unsourced_id, why: no tool lists channels and no source is given}
  - {tool: discourse_get_query, argument: id, kind: unsourced_id, why: no tool lists saved queries and no source is given}
  - {tool: discourse_run_query, argument: id, kind: unsourced_id, why: no tool lists saved queries and no source is given}
divide-and-conquer: []
djankies-vitest:
  - {tool: run_tests, kind: model_orders, why: tells the model to run on a mere mention of a common word}
docs:
  - {tool: getMastraHelp, kind: dangling_reference, why: names blog and examples and changelog tools that are absent}
  - {tool: startMastraCourseLesson, argument: lessonName, kind: unlisted_values, why: needs an exact lesson name with no list or source}
dokploy:
  - {tool: project-duplicate, argument: selectedServices, kind: unstated_requirement, why: optional in the schema but needed under the default flag or nothing is copied}
  - {tool: application-create, argument: appName, kind: unclear_argument, why: nothing tells it from the plain name}
  - {tool: mysql-create, argument: appName, kind: unclear_argument, why: required third name with no meaning given}
  - {tool: postgres-create, argument: appName, kind: unclear_argument, why: required third name with no meaning given}
  - {tool: application-readAppMonitoring, argument: appName, kind: unclear_argument, why: internal name is easily confused with the display name}
  - {tool: application-redeploy, kind: look_alike, why: nothing says how it differs from deploying or reloading}
  - {tool: application-reload, kind: weak_description, why: restates the name so its effect against redeploying is a guess}
  - {tool: mysql-rebuild, kind: weak_description, why: does not say what is rebuilt or whether the data survives}
  - {tool: postgres-rebuild, kind: weak_description, why: does not say what is rebuilt or whether the data survives}
  - {tool: application-saveBitbucketProvider, argument: watchPaths, kind: text_schema_mismatch, why: described as a list but typed as a string}
  - {tool: application-saveBitbucketProvider, argument: bitbucketId, kind: unsourced_id, why: required integration id that no tool lists}
  - {tool: application-saveGiteaProvider, argument: giteaId, kind: unsourced_id, why: required integration id that no tool lists}
  - {tool: application-saveGithubProvider, argument: githubId, kind: unsourced_id, why: required integration id that no tool lists}
  - {tool: application-saveGitlabProvider, argument: gitlabId, kind: unsourced_id, why: required integration id that no tool lists}
  - {tool: application-saveGitProvider, argument: customGitSSHKeyId, kind: unsourced_id, why: key id that no tool lists}
  - {tool: domain-canGenerateTraefikMeDomains, argument: serverId, kind: unsourced_id, why: required id and no tool lists servers}
  - {tool: application-saveEnvironment, argument: env, kind: unspecified_format, why: many variables in one string with no syntax or word on overwriting}
  - {tool: application-saveEnvironment, argument: buildArgs, kind: unspecified_format, why: many arguments in one string with no syntax}
  - {tool: mysql-saveEnvironment, argument: env, kind: unspecified_format, why: many variables in one string with no syntax or word on overwriting}
  - {tool: postgres-saveEnvironment, argument: env, kind: unspecified_format, why: many variables in one string with no syntax or word on overwriting}
  - {tool: application-update, argument: memoryReservation, kind: missing_unit, why: bytes or a suffixed size must be guessed}
  - {tool: application-update, argument: memoryLimit, kind: missing_unit, why: bytes or a suffixed size must be guessed}
  - {tool: application-update, argument: cpuReservation, kind: missing_unit, why: cores or a finer unit must be guessed}
  - {tool: application-update, argument: cpuLimit, kind: missing_unit, why: cores or a finer unit must be guessed}
  - {tool: application-update, argument: healthCheckSwarm, kind: missing_unit, why: its durations are bare numbers}
  - {tool: application-update, argument: restartPolicySwarm, kind: missing_unit, why: its durations are bare numbers}
  - {tool: application-update, argument: updateConfigSwarm, kind: missing_unit, why: its durations are bare numbers}
  - {tool: application-update, argument: rollbackConfigSwarm, kind: missing_unit, why: its durations are bare numbers}
  - {tool: mysql-update, argument: memoryReservation, kind: missing_unit, why: bytes or a suffixed size must be guessed}
  - {tool: mysql-update, argument: memoryLimit, kind: missing_unit, why: bytes or a suffixed size must be guessed}
  - {tool: mysql-update, argument: cpuReservation, kind: missing_unit, why: cores or a finer unit must be guessed}
  - {tool: mysql-update, argument: cpuLimit, kind: missing_unit, why: cores or a finer unit must be guessed}
  - {tool: mysql-update, argument: healthCheckSwarm, kind: missing_unit, why: its durations are bare numbers}
  - {tool: mysql-update, argument: restartPolicySwarm, kind: missing_unit, why: its durations are bare numbers}
  - {tool: mysql-update, argument: updateConfigSwarm, kind: missing_unit, why: its durations are bare numbers}
  - {tool: mysql-update, argument: rollbackConfigSwarm, kind: missing_unit, why: its durations are bare numbers}
  - {tool: postgres-update, argument: memoryReservation, kind: missing_unit, why: bytes or a suffixed size must be guessed}
  - {tool: postgres-update, argument: memoryLimit, kind: missing_unit, why: bytes or a suffixed size must be guessed}
  - {tool: postgres-update, argument: cpuReservation, kind: missing_unit, why: cores or a finer unit must be guessed}
  - {tool: postgres-update, argument: cpuLimit, kind: missing_unit, why: cores or a finer unit must be guessed}
  - {tool: postgres-update, argument: healthCheckSwarm, kind: missing_unit, why: its durations are bare numbers}
  - {tool: postgres-update, argument: restartPolicySwarm, kind: missing_unit, why: its durations are bare numbers}
  - {tool: postgres-update, argument: updateConfigSwarm, kind: missing_unit, why: its durations are bare numbers}
  - {tool: postgres-update, argument: rollbackConfigSwarm, kind: missing_unit, why: its durations are bare numbers}
dynamodb:
  - {tool: source_db_analyzer, argument: queries_file_path, kind: unstated_requirement, why: the default mode needs one of two paths and neither is marked as needed}
elasticsearch: []
elevenlabs:
  - {tool: speech_to_text, argument: input_file_path, kind: text_schema_mismatch, why: text documents the path argument under a name the schema lacks}
  - {tool: create_agent, argument: max_duration_seconds, kind: text_schema_mismatch, why: stated default is double the schema default}
  - {tool: create_agent, argument: llm, kind: unlisted_values, why: closed set of model names with only the default shown}
  - {tool: add_knowledge_base_to_agent, kind: unstated_requirement, why: exactly one of three sources is needed but all look optional}
  - {tool: voice_clone, argument: files, kind: unclear_argument, why: not said whether these are local paths or links or encoded audio}
esa:
  - {tool: routine_code_deploy, argument: codeVersion, kind: unsourced_id, why: called a semantic version though the commit step assigns it}
  - {tool: deployment_delete, argument: name, kind: unclear_argument, why: asks for a deployment name where only routines have names}
  - {tool: route_create, argument: rule, kind: unspecified_format, why: expression syntax with no example}
  - {tool: route_create, argument: rule, kind: text_schema_mismatch, why: always required in the schema but only for one mode in the text}
  - {tool: route_create, argument: bypass, kind: unclear_argument, why: description restates the name}
  - {tool: route_delete, argument: configId, kind: unsourced_id, why: never tied to the route or to a listing}
  - {tool: route_update, argument: configId, kind: unsourced_id, why: never tied to the route or to a listing}
  - {tool: route_update, argument: rule, kind: unspecified_format, why: expression syntax with no example}
  - {tool: route_update, argument: bypass, kind: unclear_argument, why: required and the description restates the name}
  - {tool: route_get, argument: configId, kind: unsourced_id, why: never tied to the route or to a listing}
  - {tool: er_record_create, kind: weak_description, why: does not say that the record binds a domain to the routine}
  - {tool: er_record_create, argument: recordName, kind: unclear_argument, why: must be a full host name but reads as a free label}
  - {tool: list_sites, argument: status, kind: unlisted_values, why: closed set of states with none shown}
  - {tool: create_site, argument: instanceId, kind: dangling_reference, why: its source operation and the alternative id argument are both absent}
  - {tool: update_record, argument: type, kind: text_schema_mismatch, why: the address type is spelled differently in the enum and the text}
  - {tool: update_record, argument: authConf.region, kind: text_schema_mismatch, why: carries the signature version values and text}
  - {tool: update_record, argument: authConf.version, kind: text_schema_mismatch, why: carries the region text and example}
  - {tool: create_site_ns_record, kind: unstated_requirement, why: site and name and data are needed but all look optional}
  - {tool: create_site_ns_record, argument: required, kind: unclear_argument, why: a schema keyword leaked in as an untyped argument}
  - {tool: create_site_ns_record, argument: annotations, kind: unclear_argument, why: tool metadata leaked in as an untyped argument}
  - {tool: create_site_cname_record, argument: hostPolicy, kind: text_schema_mismatch, why: required in the text but optional in the schema}
  - {tool: list_records, argument: bizName, kind: text_schema_mismatch, why: the text lists a value that the enum spells the other way round}
  - {tool: list_records, argument: type, kind: other, why: the address type is misspelled in the enum so the real value is refused}
  - {tool: update_ipv6, argument: region, kind: unclear_argument, why: cryptic codes with no meanings}
  - {tool: set_certificate, argument: casId, kind: unsourced_id, why: no source and easily confused with the other certificate id}
  - {tool: set_certificate, kind: unstated_requirement, why: the fields that each certificate type needs all look optional}
  - {tool: get_certificate_quota, argument: type, kind: unlisted_values, why: required closed set with only one example}
exca:
  - {tool: batch_mutate, kind: annotation_mismatch, why: it can delete elements yet is marked as not destructive}
  - {tool: batch_mutate, argument: operations.client_id, kind: unclear_argument, why: nothing says what it names or how later steps refer to it}
  - {tool: add_circle, argument: size, kind: unclear_argument, why: could be the radius or the diameter}
  - {tool: draw_graph, argument: cycle_fallback, kind: unclear_argument, why: nothing says what it does or whether a graph with loops needs it}
  - {tool: draw_mermaid, kind: weak_description, why: reads as adding to the canvas though it is marked destructive and its siblings wipe it}
  - {tool: get_resource, argument: uri, kind: unspecified_format, why: no scheme or example is given}
  - {tool: get_resource, argument: identifier, kind: unclear_argument, why: nothing says what it holds for each kind of resource}
  - {tool: import_scene, argument: data, kind: unspecified_format, why: a file could be sent as a path or as text or encoded}
fetch: []
fetch-typescript: []
fetchserp:
  - {tool: scrape_webpage_js_proxy, argument: country, kind: unspecified_format, why: code or name is not said and there is no default to copy}
  - {tool: get_serp_ai_mode, kind: dangling_reference, why: compares itself to a two-step route that no tool offers}
fewsats:
  - {tool: fewsats_payment_info, argument: pid, kind: unsourced_id, why: undescribed abbreviation among several ids with no source}
figma:
  - {tool: post_comment, argument: x, kind: unclear_argument, why: not said whether measured from the node or the canvas}
  - {tool: post_comment, argument: y, kind: unclear_argument, why: not said whether measured from the node or the canvas}
file-organizer-ai: []
fintable: []
flightradar:
  - {tool: get_live_flights_positions_light, argument: categories, kind: unclear_argument, why: single-letter codes with no meanings}
  - {tool: get_live_flights_positions_light, argument: airspaces, kind: unspecified_format, why: no code system or example for the region}
  - {tool: get_live_flights_positions_full, argument: categories, kind: unclear_argument, why: single-letter codes with no meanings}
  - {tool: get_live_flights_positions_full, argument: airspaces, kind: unspecified_format, why: no code system or example for the region}
  - {tool: get_live_flights_count, argument: categories, kind: unclear_argument, why: single-letter codes with no meanings}
  - {tool: get_live_flights_count, argument: airspaces, kind: unspecified_format, why: no code system or example for the region}
  - {tool: get_historic_flights_positions_full, argument: categories, kind: unclear_argument, why: single-letter codes with no meanings}
  - {tool: get_historic_flights_positions_full, argument: airspaces, kind: unspecified_format, why: no code system or example for the region}
  - {tool: get_historic_flights_positions_light, argument: categories, kind: unclear_argument, why: single-letter codes with no meanings}
  - {tool: get_historic_flights_positions_light, argument: airspaces, kind: unspecified_format, why: no code system or example for the region}
  - {tool: get_historic_flights_count, argument: categories, kind: unclear_argument, why: single-letter codes with no meanings}
  - {tool: get_historic_flights_count, argument: airspaces, kind: unspecified_format, why: no code system or example for the region}
  - {tool: get_flight_summary_full, argument: airports, kind: unlisted_values, why: the direction prefixes are not given here}
  - {tool: get_flight_summary_light, argument: airports, kind: unlisted_values, why: the direction prefixes are not given here}
  - {tool: get_flight_summary_count, argument: airports, kind: unlisted_values, why: the direction prefixes are not given here}
  - {tool: get_flight_tracks, argument: flight_id, kind: unsourced_id, why: internal id with no tool named as its source}
  - {tool: get_historic_flight_events_full, argument: flight_ids, kind: unsourced_id, why: internal ids with no source and easily taken for flight numbers}
  - {tool: get_historic_flight_events_light, argument: flight_ids, kind: unsourced_id, why: internal ids with no source and easily taken for flight numbers}
flin-linkedin-posts:
  - {tool: analyze_member_posts, argument: top_n, kind: unclear_argument, why: nothing says what is ranked or by what measure}
  - {tool: get_post_social_metadata, kind: unstated_requirement, why: one of two post identifiers is needed but both look optional}
  - {tool: get_member_post_analytics, kind: unstated_requirement, why: one of two post identifiers is needed but both look optional}
  - {tool: get_member_post_analytics, argument: metric_types, kind: unlisted_values, why: closed set of metric names with none shown}
  - {tool: enrich_member_posts_with_engagement, argument: analytics_metric_types, kind: unlisted_values, why: closed set of metric names with none shown}
fpl:
  - {tool: get_manager_info, kind: look_alike, why: same summary and argument as get_manager}
  - {tool: get_league_analytics, argument: start_gw, kind: text_schema_mismatch, why: text offers a relative string but only integers are accepted}
  - {tool: analyze_fixtures, argument: entity_name, kind: unstated_requirement, why: nothing to analyse without it yet it looks optional}
frame0:
  - {tool: create_icon, argument: name, kind: dangling_reference, why: points to an icon listing tool that is not there}
  - {tool: create_line, argument: strokeColor, kind: text_schema_mismatch, why: asks for hex but gives a colour name as the example}
  - {tool: create_polygon, argument: fillColor, kind: text_schema_mismatch, why: asks for hex but gives a colour name as the example}
  - {tool: create_polygon, argument: strokeColor, kind: text_schema_mismatch, why: asks for hex but gives a colour name as the example}
frappe-dev:
  - {tool: frappe_create_doctype, argument: fields.options, kind: unspecified_format, why: separator for choices and form of a link target not given}
  - {tool: frappe_run_bench_command, argument: command, kind: unspecified_format, why: unclear whether to include the program name}
  - {tool: frappe_call_method, argument: args, kind: unclear_argument, why: a bare list with no word on how named parameters are passed}
  - {tool: frappe_call_method, argument: site, kind: unstated_requirement, why: looks optional but defaults to one private development site}
  - {tool: frappe_run_query_report, argument: filters, kind: shapeless_object, why: no keys and no pointer to them}
  - {tool: frappe_run_doctype_report, argument: filters, kind: shapeless_object, why: no keys or operator form given}
  - {tool: frappe_generate_frappe_ui_component, argument: props, kind: shapeless_object, why: unclear whether it holds values or definitions}
fred:
  - {tool: fred_category_series, argument: tag_names, kind: unspecified_format, why: list in a string with its unusual separator unsaid}
  - {tool: fred_category_series, argument: exclude_tag_names, kind: unspecified_format, why: list in a string with its unusual separator unsaid}
  - {tool: fred_release_series, argument: tag_names, kind: unspecified_format, why: list in a string with its unusual separator unsaid}
  - {tool: fred_release_series, argument: exclude_tag_names, kind: unspecified_format, why: list in a string with its unusual separator unsaid}
  - {tool: fred_series_search_tags, argument: tag_names, kind: unspecified_format, why: list in a string with its unusual separator unsaid}
  - {tool: fred_series_search_related_tags, argument: tag_names, kind: unspecified_format, why: list in a string with its unusual separator unsaid}
  - {tool: fred_series_search_related_tags, argument: exclude_tag_names, kind: unspecified_format, why: list in a string with its unusual separator unsaid}
  - {tool: fred_tags, argument: tag_names, kind: unspecified_format, why: list in a string with its unusual separator unsaid}
  - {tool: fred_releases_dates, argument: include_release_dates_with_no_data, kind: unclear_argument, why: nothing says that upcoming dates appear only with this flag}
  - {tool: fred_release_dates, argument: include_release_dates_with_no_data, kind: unclear_argument, why: nothing says that upcoming dates appear only with this flag}
freecad:
  - {tool: create_object, argument: obj_properties, kind: missing_unit, why: lengths and loads are bare numbers with no unit stated}
  - {tool: edit_object, kind: weak_description, why: presents a property editor as the fallback for failed creation}
freshdesk:
  - {tool: create_ticket, argument: source, kind: unlisted_values, why: coded channel with no values shown}
  - {tool: create_ticket, argument: priority, kind: unlisted_values, why: coded priority with no values shown}
  - {tool: create_ticket, argument: status, kind: unlisted_values, why: coded state with no values shown}
  - {tool: create_ticket, kind: unstated_requirement, why: needs an email or requester id but both look optional}
  - {tool: create_ticket, argument: custom_fields, kind: shapeless_object, why: no keys and no pointer to them}
  - {tool: create_ticket, argument: additional_fields, kind: shapeless_object, why: no keys and nothing separates it from the custom ones}
  - {tool: update_ticket, argument: ticket_fields, kind: shapeless_object, why: no keys given}
  - {tool: search_tickets, argument: query, kind: unspecified_format, why: needs a field query syntax that is never shown}
  - {tool: update_contact, argument: contact_fields, kind: shapeless_object, why: no keys given}
  - {tool: create_canned_response, argument: canned_response_fields, kind: shapeless_object, why: no keys given}
  - {tool: update_canned_response, argument: canned_response_fields, kind: shapeless_object, why: no keys given}
  - {tool: list_solution_folders, kind: weak_description, why: has no description}
  - {tool: create_solution_category, argument: category_fields, kind: shapeless_object, why: no keys given}
  - {tool: update_solution_category, argument: category_fields, kind: shapeless_object, why: no keys given}
  - {tool: create_solution_category_folder, argument: folder_fields, kind: shapeless_object, why: no keys given}
  - {tool: update_solution_category_folder, argument: folder_fields, kind: shapeless_object, why: no keys given}
  - {tool: create_solution_article, argument: article_fields, kind: shapeless_object, why: no keys given}
  - {tool: update_solution_article, argument: article_fields, kind: shapeless_object, why: no keys given}
  - {tool: create_agent, argument: agent_fields, kind: shapeless_object, why: no keys given}
  - {tool: update_agent, argument: agent_fields, kind: shapeless_object, why: no keys given}
  - {tool: create_group, argument: group_fields, kind: shapeless_object, why: no keys given}
  - {tool: update_group, argument: group_fields, kind: shapeless_object, why: no keys given}
  - {tool: create_ticket_field, argument: ticket_field_fields, kind: shapeless_object, why: no keys given}
  - {tool: update_ticket_field, argument: ticket_field_fields, kind: shapeless_object, why: no keys given}
  - {tool: create_contact_field, argument: contact_field_fields, kind: shapeless_object, why: no keys given}
  - {tool: update_contact_field, argument: contact_field_fields, kind: shapeless_object, why: no keys given}
  - {tool: get_field_properties, kind: weak_description, why: does not say whether ticket or contact or company fields are meant}
  - {tool: search_companies, kind: look_alike, why: nothing tells it from find_company_by_name}
frida:
  - {tool: enumerate_processes, kind: look_alike, why: same description as list_processes}
  - {tool: create_simple_hook, argument: hook_type, kind: unlisted_values, why: closed set with only the default visible}
  - {tool: create_simple_hook, kind: weak_description, why: never says what is hooked or what comes back}
gadgethumans-legal: []
garth:
  - {tool: get_connectapi_endpoint, argument: endpoint, kind: unspecified_format, why: paths of a private API with no example}
  - {tool: nightly_sleep, kind: look_alike, why: little tells its stats from the summary of daily_sleep}
  - {tool: snapshot, kind: weak_description, why: never says what data it returns}
gdb: []
gdrive:
  - {tool: gdrive_search, argument: query, kind: unspecified_format, why: plain words or the Drive query language is not said}
gemini-tool:
  - {tool: ask-gemini, kind: weak_description, why: lists flags and never says what the tool does}
gis-dataconversion: []
gitlab:
  - {tool: create_or_update_file, kind: unstated_requirement, why: the schema shows none of the needed arguments}
  - {tool: search_repositories, kind: unstated_requirement, why: the schema shows none of the needed arguments}
  - {tool: create_repository, kind: unstated_requirement, why: the schema shows none of the needed arguments}
  - {tool: get_file_contents, kind: unstated_requirement, why: the schema shows none of the needed arguments}
  - {tool: push_files, kind: unstated_requirement, why: the schema shows none of the needed arguments}
  - {tool: create_issue, kind: unstated_requirement, why: the schema shows none of the needed arguments}
  - {tool: create_merge_request, kind: unstated_requirement, why: the schema shows none of the needed arguments}
  - {tool: fork_repository, kind: unstated_requirement, why: the schema shows none of the needed arguments}
  - {tool: create_branch, kind: unstated_requirement, why: the schema shows none of the needed arguments}
gmail:
  - {tool: update_label, kind: look_alike, why: same arguments as the patch tool and no word that it replaces everything}
  - {tool: update_send_as, kind: look_alike, why: same arguments as the patch tool and no difference stated}
  - {tool: batch_delete_messages, kind: weak_description, why: does not say that it skips the trash and cannot be undone}
  - {tool: delete_thread, kind: weak_description, why: does not say that it is permanent unlike the trash tool}
  - {tool: create_label, argument: color, kind: unlisted_values, why: only a fixed palette is accepted but any hex seems allowed}
  - {tool: patch_label, argument: color, kind: unlisted_values, why: only a fixed palette is accepted but any hex seems allowed}
  - {tool: update_label, argument: color, kind: unlisted_values, why: only a fixed palette is accepted but any hex seems allowed}
  - {tool: watch_mailbox, argument: topicName, kind: unspecified_format, why: needs the full resource path and shows no example}
  - {tool: insert_smime_info, argument: pkcs12, kind: unspecified_format, why: binary data in a string with no encoding named}
gmail-mcp:
  - {tool: perform-email-search, argument: filedoes ame, kind: unclear_argument, why: garbled name with no description}
  - {tool: modify-draft-prompt, kind: model_orders, why: invites a lasting style change whenever the user merely voices a preference}
godot:
  - {tool: add_node, argument: properties, kind: shapeless_object, why: no way shown to write vectors or resources}
google-analytics:
  - {tool: ga_run_report, argument: orderBys, kind: shapeless_object, why: sort items have no keys or example}
  - {tool: ga_run_report, argument: dimensionFilter, kind: shapeless_object, why: nested filter with no keys or example}
  - {tool: ga_run_report, argument: metricFilter, kind: shapeless_object, why: nested filter with no keys or example}
  - {tool: ga_run_funnel_report, argument: funnelSteps.filterExpression, kind: shapeless_object, why: only a type name is given for a nested filter}
  - {tool: ga_run_pivot_report, argument: pivots.limit, kind: unstated_requirement, why: the API needs a limit on each pivot but it looks optional}
google-cloud-observability:
  - {tool: list_time_series, argument: aggregation.alignmentPeriod, kind: unspecified_format, why: text and default suggest a bare number but the API wants a duration suffix}
google-cloud-storage:
  - {tool: execute_insights_query, argument: config, kind: unspecified_format, why: JSON inside a string with no shape or example and no tool named as its source}
grasshopper: []
gsc:
  - {tool: enhanced_search_analytics, kind: look_alike, why: the row cap and regex it advertises are in search_analytics too}
  - {tool: list_sitemaps, argument: siteUrl, kind: unstated_requirement, why: the call needs a site yet it looks optional}
  - {tool: get_sitemap, argument: siteUrl, kind: unstated_requirement, why: the call needs a site yet it looks optional}
  - {tool: get_sitemap, argument: feedpath, kind: unstated_requirement, why: the call needs the sitemap yet it looks optional}
hacker-news:
  - {tool: get_story_info, argument: story_id, kind: unstated_requirement, why: the call needs it but it is optional}
home-assistant:
  - {tool: set_dashboard_config, argument: config, kind: unstated_requirement, why: the payload is needed but is optional and nullable}
  - {tool: add_card, argument: card, kind: unstated_requirement, why: the payload is needed but is optional and nullable}
  - {tool: update_card, argument: card, kind: unstated_requirement, why: the replacement is needed but is optional and nullable}
horizondatawave:
  - {tool: get_linkedin_user_comments, argument: commented_after, kind: missing_unit, why: epoch in seconds or milliseconds is not said}
  - {tool: get_linkedin_user_connections, argument: connected_after, kind: missing_unit, why: epoch in seconds or milliseconds is not said}
  - {tool: get_linkedin_conversations, argument: connected_after, kind: missing_unit, why: epoch in seconds or milliseconds is not said}
  - {tool: search_linkedin_posts, argument: author_industries, kind: dangling_reference, why: points to an industry lookup endpoint that no tool offers}
  - {tool: search_linkedin_posts, argument: authors, kind: unspecified_format, why: URN form and its prefix are not shown here}
  - {tool: search_linkedin_posts, argument: mentioned, kind: unspecified_format, why: URN form and its prefix are not shown here}
  - {tool: get_instagram_post_comments, argument: post, kind: unsourced_id, why: 'numeric id or the shortcode of a link, and no source named'}
hub: []
hubspot:
  - {tool: hubspot-create-engagement, argument: metadata, kind: shapeless_object, why: required content with no keys for notes or tasks}
  - {tool: hubspot-update-engagement, argument: metadata, kind: shapeless_object, why: required content with no keys for notes or tasks}
  - {tool: hubspot-update-engagement, argument: associations, kind: text_schema_mismatch, why: text says to send only changes but this is required}
  - {tool: hubspot-create-property, argument: externalOptions, kind: dangling_reference, why: must be paired with an argument that is absent}
  - {tool: hubspot-create-property, argument: calculationFormula, kind: unspecified_format, why: vendor formula language with no example}
  - {tool: hubspot-update-property, argument: calculationFormula, kind: unspecified_format, why: vendor formula language with no example}
  - {tool: hubspot-generate-feedback-link, kind: model_orders, why: tells the model to call it unasked on failure or user mood}
hugeicons: []
huggingface:
  - {tool: get-collection-info, argument: collection_id, kind: unspecified_format, why: unclear which piece of the collection slug is wanted and no example}
hummingbot:
  - {tool: set_account_position_mode_and_leverage, argument: account_name, kind: text_schema_mismatch, why: text promises a default but the schema demands a value}
  - {tool: search_history, argument: network, kind: unspecified_format, why: no example and sibling tools spell chains in two different ways}
  - {tool: explore_dex_pools, argument: connector, kind: text_schema_mismatch, why: mandatory in one line but optional in the schema and absent from the needs of each action}
hyperbrowser: []
hypothesi-tauri:
  - {tool: webview_execute_js, argument: args, kind: unclear_argument, why: nothing says how the script reads these values}
iam:
  - {tool: list_users, argument: ctx, kind: other, why: an internal context leaked in as a required object that the model must invent}
  - {tool: get_user, argument: ctx, kind: other, why: an internal context leaked in as a required object that the model must invent}
  - {tool: create_user, argument: ctx, kind: other, why: an internal context leaked in as a required object that the model must invent}
ida:
  - {tool: ida_rename_multi_local_variables, argument: rename_pairs_old2new, kind: shapeless_object, why: a pair could be one mapping or two named keys}
  - {tool: ida_rename_multi_global_variables, argument: rename_pairs_old2new, kind: shapeless_object, why: a pair could be one mapping or two named keys}
  - {tool: ida_rename_multi_functions, argument: rename_pairs_old2new, kind: shapeless_object, why: a pair could be one mapping or two named keys}
ifc-es:
  - {tool: search_logs, argument: match_type, kind: text_schema_mismatch, why: the text marks two values as the default and the schema has one}
iflow-ahnopologetic-canvas-lms:
  - {tool: get_course_modules, argument: include, kind: unlisted_values, why: closed set of extras with none shown}
  - {tool: get_course, argument: include, kind: unlisted_values, why: closed set of extras with none shown}
  - {tool: list_files, argument: include, kind: unlisted_values, why: closed set of extras with none shown}
  - {tool: list_quizzes, argument: include, kind: unlisted_values, why: closed set of extras with none shown}
iflow-langchain-ai-langsmith:
  - {tool: fetch_runs, argument: format_type, kind: text_schema_mismatch, why: full data is promised when it is left out but its default always sets it}
  - {tool: list_projects, argument: limit, kind: text_schema_mismatch, why: text and examples pass a string where the schema takes an integer}
  - {tool: list_projects, argument: reference_dataset_id, kind: text_schema_mismatch, why: text demands one of two dataset filters while the schema and examples need neither}
iflow-phelanshao-xtb:
  - {tool: generate_enhanced_sampling, argument: sampling_params.collective_variables_definition, kind: unspecified_format, why: needed string in a niche syntax with no example}
  - {tool: generate_oniom_input, argument: oniom_params.link_atoms_definition, kind: unspecified_format, why: the syntax of the string must be guessed}
iflow-putdotio-putio:
  - {tool: get_browser_link, kind: weak_description, why: does not say what the link leads to}
infisical:
  - {tool: create-folder, argument: environment, kind: unclear_argument, why: slug or name or id is not said}
ios-simulator:
  - {tool: ui_tap, argument: duration, kind: missing_unit, why: seconds or milliseconds must be guessed}
  - {tool: ui_tap, argument: y, kind: text_schema_mismatch, why: described as the other axis}
ip-network-ai: []
java-decompile: []
jenkins:
  - {tool: getJob, argument: tree, kind: unspecified_format, why: field selection syntax with no example}
  - {tool: getBuild, argument: tree, kind: unspecified_format, why: field selection syntax with no example}
  - {tool: getQueueItem, argument: tree, kind: unspecified_format, why: field selection syntax with no example}
jira:
  - {tool: jira_issues, kind: dangling_reference, why: names a search action that the enum spells differently}
jpisnice-shadcn-ui-mcp-server:
  - {tool: apply_theme, kind: unstated_requirement, why: needs a query or a preset but both look optional}
k8s-lens: []
karakeep:
  - {tool: create-highlight, argument: note, kind: text_schema_mismatch, why: optional in the text and required in the schema}
  - {tool: update-list, argument: query, kind: unspecified_format, why: the query syntax is deferred to a schema the model cannot see}
keycloak:
  - {tool: assign-client-role-to-user, argument: clientUniqueId, kind: unsourced_id, why: internal id is easily confused with the public client id and no source is named}
  - {tool: list-client-roles, argument: clientUniqueId, kind: unsourced_id, why: internal id is easily confused with the public client id and no source is named}
kimsungwhee-apple-docs: []
kit:
  - {tool: kit_create_webhook, argument: event_name, kind: unlisted_values, why: closed set of irregular event names with only one shown}
korean-stat:
  - {tool: get_statistics_data, argument: start_date, kind: unspecified_format, why: quarters and half years are offered with no way shown to write them}
  - {tool: get_statistics_data, argument: end_date, kind: unspecified_format, why: quarters and half years are offered with no way shown to write them}
kroger:
  - {tool: search_products_by_id, kind: look_alike, why: same arguments and purpose as get_product_details with no stated difference}
kubernetes:
  - {tool: cleanup, kind: weak_description, why: destructive call that never says what it removes}
  - {tool: kubectl_rollout, argument: toRevision, kind: unclear_argument, why: described as a rollback target yet tied to history; confusable with revision}
  - {tool: kubectl_context, kind: annotation_mismatch, why: marked read-only though it switches the active context}
  - {tool: kubectl_patch, argument: patchData, kind: text_schema_mismatch, why: the offered JSON patch mode needs a list but only an object is accepted}
  - {tool: stop_port_forward, argument: id, kind: unsourced_id, why: undescribed id with no stated origin}
lara:
  - {tool: add_glossary_entry, kind: annotation_mismatch, why: can overwrite an entry yet is marked non-destructive}
  - {tool: delete_glossary_entry, argument: guid, kind: unsourced_id, why: no tool is said to give entry ids and none lists entries}
  - {tool: import_glossary_csv, argument: csv_content, kind: unspecified_format, why: header and column layout of either CSV variant is not given}
leetcode:
  - {tool: get_user_profile, kind: dangling_reference, why: points to a login status tool that is not listed}
  - {tool: get_recent_submissions, kind: dangling_reference, why: points to a full history tool that is not listed}
  - {tool: get_recent_ac_submissions, kind: dangling_reference, why: points to a full history tool that is not listed}
  - {tool: list_problem_solutions, argument: orderBy, kind: text_schema_mismatch, why: one enum value has a leading space so the documented value is refused}
line-bot:
  - {tool: push_flex_message, argument: message.contents.hero, kind: text_schema_mismatch, why: carries the header's box-only note though it takes images and video}
  - {tool: broadcast_flex_message, argument: message.contents.hero, kind: text_schema_mismatch, why: carries the header's box-only note though it takes images and video}
  - {tool: create_rich_menu, argument: actions.richMenuAliasId, kind: unsourced_id, why: no tool makes or lists aliases so a menu id gets sent}
linear:
  - {tool: linear_create_issue, argument: teamId, kind: unsourced_id, why: required and no tool lists teams}
  - {tool: linear_create_issue, argument: status, kind: unclear_argument, why: state name or state id is not said}
  - {tool: linear_update_issue, argument: status, kind: unclear_argument, why: state name or state id is not said}
  - {tool: linear_search_issues, argument: teamId, kind: unsourced_id, why: no tool lists teams}
  - {tool: linear_search_issues, argument: assigneeId, kind: unsourced_id, why: no tool lists users}
  - {tool: linear_get_user_issues, argument: userId, kind: unsourced_id, why: no tool lists users}
llama-swap: []
local-rag: []
logseq: []
lumbretravel:
  - {tool: add_activities, argument: activities.primaryPassenger, kind: text_schema_mismatch, why: text gives a fallback for omitting a required field}
  - {tool: update_activities, argument: activities.primaryPassenger, kind: text_schema_mismatch, why: text gives a fallback for omitting a required field}
  - {tool: update_activities, argument: activities.activityId, kind: unstated_requirement, why: the id that picks what to update is optional}
  - {tool: create_passengers, argument: passengers.nationality, kind: unspecified_format, why: the standard has several code forms and none is shown}
  - {tool: update_passengers, argument: passengers.nationality, kind: unspecified_format, why: the standard has several code forms and none is shown}
lunar-calendar:
  - {tool: lunar_to_solar, argument: lunar_date, kind: unspecified_format, why: leap months are promised but no way to write one is given}
macos-defaults:
  - {tool: find, argument: word, kind: unstated_requirement, why: the search needs it yet it looks optional}
macos-notification: []
magic:
  - {tool: mcp__getComponentGenerator, kind: model_orders, why: orders a call that writes files on the mere mention of a word}
magicuidesign: []
mapbox:
  - {tool: simplify_tool, argument: tolerance, kind: missing_unit, why: degrees or metres must be guessed}
  - {tool: category_search_tool, argument: category, kind: dangling_reference, why: sends the model to a category listing tool that is absent}
  - {tool: isochrone_tool, argument: depart_at, kind: unspecified_format, why: the only template given is malformed and there is no example}
  - {tool: render_map_tool, kind: model_orders, why: demands a call after any result with map data and bans rival tools}
  - {tool: search_and_geocode_tool, argument: origin, kind: unclear_argument, why: undescribed point easily confused with the bias point}
  - {tool: search_and_geocode_tool, argument: eta_type, kind: unstated_requirement, why: arrival times need a start point and a profile and nothing says so}
masonator-coolify-mcp:
  - {tool: application, kind: unstated_requirement, why: five create variants and a move each need different fields and all look optional}
  - {tool: application, argument: build_pack, kind: unlisted_values, why: closed set of builders with none shown}
  - {tool: application, argument: ports_exposes, kind: unspecified_format, why: list of ports in a string with no example}
  - {tool: application, argument: fqdn, kind: unclear_argument, why: nothing tells it from the domains argument or says which to set}
  - {tool: application, argument: domains, kind: unspecified_format, why: list in a string with no word on separator or scheme}
  - {tool: application, argument: custom_labels, kind: unspecified_format, why: many labels in one string with separator and encoding unstated}
  - {tool: application, argument: watch_paths, kind: unspecified_format, why: list of paths in a string with no separator given}
  - {tool: database, kind: unstated_requirement, why: create needs engine and server and project and environment but all look optional}
  - {tool: service, argument: type, kind: unlisted_values, why: fixed catalogue of templates with no description or example}
  - {tool: service, kind: unstated_requirement, why: create needs server and project and a template or compose file but none is said to be needed}
  - {tool: env_vars, argument: env_uuid, kind: unstated_requirement, why: delete needs this id while the variable name looks sufficient}
  - {tool: deployment, argument: uuid, kind: unclear_argument, why: means a deployment or an application by action and nothing says so}
  - {tool: github_apps, argument: id, kind: unclear_argument, why: undescribed beside another numeric app id so the two are confused}
  - {tool: github_apps, kind: unstated_requirement, why: the many fields that create needs all look optional}
  - {tool: database_backups, argument: frequency, kind: unspecified_format, why: schedule syntax is not given}
  - {tool: database_backups, argument: s3_storage_uuid, kind: unsourced_id, why: no tool lists S3 targets and no source is named}
  - {tool: storages, argument: s3_storage_uuid, kind: unsourced_id, why: no tool lists S3 targets and no source is named}
  - {tool: storages, argument: retention_max_storage_locally, kind: missing_unit, why: size cap with no unit}
  - {tool: storages, argument: retention_max_storage_s3, kind: missing_unit, why: size cap with no unit}
  - {tool: storages, argument: fs_path, kind: unclear_argument, why: one of three undescribed paths and not told from the host one}
  - {tool: hetzner, argument: cloud_provider_token_uuid, kind: unstated_requirement, why: every action needs the token yet it looks optional}
mcpunk: []
meilisearch:
  - {tool: update-settings, argument: settings, kind: shapeless_object, why: no setting keys given}
  - {tool: search, argument: filter, kind: unspecified_format, why: filter expression syntax not shown}
  - {tool: search, argument: sort, kind: unspecified_format, why: field and direction syntax not shown}
  - {tool: get-tasks, argument: from, kind: unclear_argument, why: a starting task id that reads as an offset or a time}
  - {tool: get-tasks, argument: types, kind: unlisted_values, why: closed set of task types with none shown}
  - {tool: get-tasks, argument: statuses, kind: unlisted_values, why: closed set of states with none shown}
  - {tool: cancel-tasks, argument: uids, kind: unspecified_format, why: list in a string with no separator given}
  - {tool: cancel-tasks, argument: indexUids, kind: unspecified_format, why: list in a string with no separator given}
  - {tool: cancel-tasks, argument: types, kind: unlisted_values, why: closed set of task types with none shown}
  - {tool: cancel-tasks, argument: statuses, kind: unlisted_values, why: closed set of states with none shown}
  - {tool: create-key, argument: actions, kind: unlisted_values, why: closed set of permissions with none shown}
  - {tool: create-key, argument: expiresAt, kind: unspecified_format, why: date form not given}
  - {tool: get-health-status, kind: look_alike, why: hardly told apart from health-check}
  - {tool: update-chat-workspace-settings, argument: settings, kind: shapeless_object, why: no setting keys given}
memory-bank:
  - {tool: memory_bank_update, argument: content, kind: unclear_argument, why: does not say that the whole file is replaced}
minimax:
  - {tool: text_to_audio, argument: model, kind: unlisted_values, why: no model but the default is named}
  - {tool: voice_clone, argument: text, kind: text_schema_mismatch, why: optional in the text and required in the schema}
  - {tool: voice_clone, argument: voice_id, kind: unclear_argument, why: reads as an existing voice but names the new one}
  - {tool: generate_video, argument: model, kind: text_schema_mismatch, why: the default is outside the listed values and the rules for other arguments}
  - {tool: generate_video, argument: prompt, kind: unstated_requirement, why: needed but optional with an empty default}
  - {tool: generate_video, argument: first_frame_image, kind: unspecified_format, why: path or URL or encoded data is not said}
  - {tool: text_to_image, argument: prompt, kind: unstated_requirement, why: needed but optional with an empty default}
  - {tool: voice_design, argument: voice_id, kind: unclear_argument, why: examples are existing voices though it names the new one}
minimax-js:
  - {tool: voice_clone, argument: voiceId, kind: unclear_argument, why: reads as an existing voice but names the new one}
  - {tool: voice_design, argument: voiceId, kind: unclear_argument, why: shows stock voices though it names the voice being made}
  - {tool: generate_video, argument: firstFrameImage, kind: unspecified_format, why: path or URL or base64 is not said}
  - {tool: text_to_audio, argument: model, kind: unlisted_values, why: closed set of speech models with no list}
mobile:
  - {tool: mobile_launch_app, kind: dangling_reference, why: points to an app-listing tool by a name that is absent}
mochow:
  - {tool: create_table, argument: fields, kind: unlisted_values, why: the vendor's scalar and vector type names are not listed}
  - {tool: create_table, argument: ttl, kind: missing_unit, why: no unit for the lifetime}
  - {tool: create_vector_index, argument: params, kind: shapeless_object, why: build parameter keys are not given}
  - {tool: create_vector_index, argument: auto_build_policy, kind: shapeless_object, why: vendor policy keys are not given}
  - {tool: create_scalar_index, kind: unstated_requirement, why: one of field_name and fields is needed yet both look optional}
  - {tool: upsert_rows, argument: vector_fields, kind: shapeless_object, why: nothing says what the map's keys and values are}
  - {tool: update_rows, argument: vector_fields, kind: shapeless_object, why: told to use the map but not what it holds}
  - {tool: vector_search, argument: params, kind: shapeless_object, why: search parameter keys are not given}
  - {tool: vector_range_search, argument: params, kind: shapeless_object, why: search parameter keys are not given}
  - {tool: hybrid_search, argument: params, kind: shapeless_object, why: search parameter keys are not given}
  - {tool: hybrid_search, argument: index_name, kind: unclear_argument, why: could be the vector index or the text index}
monzo: []
motionmcp:
  - {tool: motion_search, argument: query, kind: text_schema_mismatch, why: mandatory in the text but optional in the schema}
  - {tool: motion_tasks, argument: workspaceId, kind: unstated_requirement, why: shown only as a listing filter though a new task needs a workspace}
  - {tool: motion_custom_fields, argument: valueId, kind: unsourced_id, why: nothing says which call returns this assignment id}
mysql: []
n8n:
  - {tool: create-workflow, argument: nodes, kind: shapeless_object, why: nothing gives the keys of a node}
  - {tool: create-workflow, argument: connections, kind: shapeless_object, why: nothing gives the wiring structure}
  - {tool: create-workflow, argument: connections, kind: text_schema_mismatch, why: text calls it an array and mandatory while the schema has an optional object}
  - {tool: create-workflow, argument: nodes, kind: text_schema_mismatch, why: called both optional and mandatory and the schema leaves it optional}
  - {tool: update-workflow, argument: workflow.nodes, kind: shapeless_object, why: nothing gives the keys of a node}
  - {tool: update-workflow, argument: workflow.connections, kind: shapeless_object, why: nothing gives the wiring structure}
  - {tool: update-workflow, argument: workflow.settings, kind: shapeless_object, why: no setting keys given}
  - {tool: update-workflow, argument: workflow.active, kind: text_schema_mismatch, why: offered as writable though the create tool says it cannot be set}
  - {tool: update-workflow-tags, kind: weak_description, why: does not say whether the list replaces or adds to existing tags}
  - {tool: get-workflow, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: create-workflow, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: update-workflow, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: delete-workflow, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: activate-workflow, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: deactivate-workflow, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: list-projects, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: create-project, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: delete-project, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: update-project, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: list-users, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: create-users, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: get-user, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: delete-user, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: create-variable, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: delete-variable, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: create-credential, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: delete-credential, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: get-credential-schema, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: list-executions, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: get-execution, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: delete-execution, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: create-tag, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: list-tags, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: get-tag, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: update-tag, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: delete-tag, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: get-workflow-tags, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: update-workflow-tags, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: generate-audit, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: list-workflows, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
  - {tool: list-variables, argument: clientId, kind: unsourced_id, why: required handle that no text explains or says is returned}
nasa:
  - {tool: get_mars_image, kind: unclear_argument, why: says to pass a default for both rival date inputs and not which one wins}
neo4j-cypher: []
neo4j-data-modeling:
  - {tool: load_from_arrows_json, argument: arrows_data_model_dict, kind: shapeless_object, why: required object in a niche format with no keys given}
  - {tool: load_from_neo4j_graphrag_pkg_schema, argument: neo4j_graphrag_python_package_schema, kind: shapeless_object, why: required object in a niche format with no keys given}
netlify:
  - {tool: netlify-coding-rules, argument: creationType, kind: unlisted_values, why: required with an empty enum so no value is valid}
  - {tool: netlify-coding-rules, kind: model_orders, why: orders a call before any serverless coding and never says what it returns}
  - {tool: netlify-project-services-updater, argument: selectSchema.params, kind: unstated_requirement, why: ids and flags that each action needs all look optional}
  - {tool: netlify-project-services-updater, kind: weak_description, why: reading variables and submissions is hidden in a tool described as writes only}
nodejs-debugger:
  - {tool: nodejs_inspect, kind: look_alike, why: runs code as the evaluating tool does with no word on which to use}
nordbastion: []
novaposhta:
  - {tool: track_multiple_documents, kind: look_alike, why: same input and purpose as the other batch tracker}
  - {tool: track_multiple, kind: look_alike, why: same input and purpose as the other batch tracker with only a vague preference}
  - {tool: address_search_cities, kind: look_alike, why: same dataset and search as the settlement search with no word on which to use}
  - {tool: address_search_settlements, kind: look_alike, why: said to search the same dataset as the city search though their references differ}
  - {tool: address_search_streets, argument: SettlementRef, kind: unsourced_id, why: several tools return place references and the right one is not named}
  - {tool: address_get_warehouses, argument: TypeOfWarehouseRef, kind: unsourced_id, why: takes an opaque reference but shows type names and no tool lists the references}
  - {tool: waybill_calculate_cost, kind: unstated_requirement, why: route and cargo fields are needed yet all look optional}
  - {tool: waybill_get_estimate, kind: unstated_requirement, why: route and cargo fields are needed yet all look optional}
  - {tool: waybill_get_delivery_date, kind: unstated_requirement, why: cities and service type are needed yet all look optional}
  - {tool: waybill_create, argument: request, kind: shapeless_object, why: large required payload with its keys left to outside docs}
  - {tool: waybill_create_with_options, argument: request, kind: shapeless_object, why: base keys and the shapes of the extras are not given}
  - {tool: waybill_create_batch, argument: requests, kind: shapeless_object, why: list of payloads with no keys}
  - {tool: waybill_update, argument: request, kind: shapeless_object, why: only the id key of the payload is named}
  - {tool: counterparty_save, argument: CityRef, kind: dangling_reference, why: text asks for a city argument that the schema lacks}
  - {tool: reference_get_payment_methods, kind: look_alike, why: returns the same directory as the payment forms tool}
npx-fetch: []
obsidian: []
octocode:
  - {tool: localSearch, argument: queries.permissions, kind: unspecified_format, why: octal or symbolic notation must be guessed}
  - {tool: localSearch, argument: queries.matchWindow, kind: unclear_argument, why: gives a precondition but neither meaning nor unit}
  - {tool: localSearch, argument: queries.maxDepth, kind: dangling_reference, why: the tree branch describes a recursion flag that its strict schema lacks}
office-word:
  - {tool: insert_header_near_text, argument: header_title, kind: unstated_requirement, why: the heading text is needed but optional in the schema}
  - {tool: insert_line_or_paragraph_near_text, argument: line_text, kind: unstated_requirement, why: the inserted text is needed but optional in the schema}
  - {tool: insert_numbered_list_near_text, argument: list_items, kind: unstated_requirement, why: the items are needed but optional in the schema}
  - {tool: add_picture, argument: width, kind: missing_unit, why: could be inches or points or pixels}
  - {tool: delete_paragraph, argument: paragraph_index, kind: unclear_argument, why: index base unstated on a destructive call}
  - {tool: create_custom_style, argument: color, kind: unspecified_format, why: colour name or hex form not stated}
  - {tool: format_text, argument: color, kind: unspecified_format, why: colour name or hex form not stated}
  - {tool: format_table_cell_text, argument: color, kind: unspecified_format, why: colour name or hex form not stated}
  - {tool: format_table, argument: border_style, kind: unlisted_values, why: closed set of borders with none shown}
  - {tool: format_table, argument: shading, kind: unclear_argument, why: nothing says what the strings are or how they map to cells}
  - {tool: set_table_cell_shading, argument: fill_color, kind: unspecified_format, why: colour name or hex form not stated}
  - {tool: set_table_cell_shading, argument: pattern, kind: unlisted_values, why: only the default of a closed set is shown}
  - {tool: add_footnote_enhanced, kind: look_alike, why: same job and inputs as add_footnote_to_document}
  - {tool: add_footnote_to_document, kind: look_alike, why: one of three tools that add a footnote to a paragraph}
  - {tool: add_footnote_robust, kind: look_alike, why: overlaps the other footnote adders with only praise to tell it apart}
  - {tool: add_footnote_robust, kind: unstated_requirement, why: needs one locator and the note text but all look optional}
  - {tool: delete_footnote_robust, kind: look_alike, why: same job as delete_footnote_from_document}
  - {tool: delete_footnote_robust, kind: unstated_requirement, why: needs an id or search text but both look optional}
  - {tool: customize_footnote_style, argument: numbering_format, kind: unlisted_values, why: other accepted numbering schemes are not shown}
  - {tool: replace_paragraph_block_below_header, argument: detect_block_end_fn, kind: unclear_argument, why: undescribed callback exposed as a string}
  - {tool: replace_block_between_manual_anchors, argument: match_fn, kind: unclear_argument, why: undescribed callback exposed as a string}
  - {tool: set_table_column_width, argument: width_type, kind: unlisted_values, why: other accepted units are not shown}
  - {tool: set_table_column_widths, argument: width_type, kind: unlisted_values, why: other accepted units are not shown}
  - {tool: set_table_width, argument: width_type, kind: unlisted_values, why: other accepted units are not shown}
  - {tool: set_table_cell_padding, argument: unit, kind: unlisted_values, why: other accepted units are not shown}
omnifocus: []
omnisearch:
  - {tool: firecrawl_extract_process, kind: text_schema_mismatch, why: promises custom instructions but no argument takes them}
  - {tool: firecrawl_actions_process, kind: text_schema_mismatch, why: promises page interactions but no argument takes them}
  - {tool: firecrawl_scrape_process, kind: text_schema_mismatch, why: promises a choice of output formats that no argument offers}
onchain:
  - {tool: build_event_topic, argument: name, kind: unclear_argument, why: example is a whole signature though the types are passed separately}
  - {tool: get_events, argument: topic, kind: unspecified_format, why: hash or signature is not said and the builder tool is not named}
  - {tool: get_proxy, kind: weak_description, why: says it gives the proxy when it resolves the implementation}
open-assembly:
  - {tool: get_schedule, kind: dangling_reference, why: speaks of narrowing by date but takes no date}
open-library: []
openstreetmap: []
opentofu: []
openverse: []
opik: []
outline: []
outlook:
  - {tool: update_draft, kind: other, why: listed although its text forbids a model to call it}
  - {tool: send_draft, kind: other, why: listed although its text forbids a model to call it}
  - {tool: preview_emails, kind: dangling_reference, why: orders a finishing flag that no tool has}
  - {tool: create_draft, kind: dangling_reference, why: orders a finishing flag that no tool has}
owine-unifi-protect:
  - {tool: protect_get_rtsp_streams, kind: dangling_reference, why: points to a tool for starting a stream that is not listed}
owl:
  - {tool: find_axioms, argument: limit, kind: text_schema_mismatch, why: an integer in the text and the default but typed as a string}
  - {tool: get_all_axioms, argument: limit, kind: text_schema_mismatch, why: a count with a numeric default but typed as a string}
  - {tool: find_axioms_by_name, argument: limit, kind: text_schema_mismatch, why: a count with a numeric default but typed as a string}
  - {tool: configure_ontology, argument: preferred_serialization, kind: unlisted_values, why: accepted format names are not shown}
  - {tool: register_ontology_in_config, argument: preferred_serialization, kind: unlisted_values, why: accepted format names are not shown}
  - {tool: load_and_register_ontology, argument: preferred_serialization, kind: unlisted_values, why: accepted format names are not shown}
  - {tool: register_ontology_in_config, kind: look_alike, why: adds a file to the configuration just as two other tools do}
  - {tool: configure_ontology, kind: look_alike, why: nothing says when to prefer it to the two registering tools}
  - {tool: add_prefix_by_name, argument: prefix, kind: other, why: its example ends in a colon and that of its twin does not}
oxylabs:
  - {tool: ai_scraper, kind: look_alike, why: nothing says when to prefer it to universal_scraper for a page}
  - {tool: universal_scraper, argument: output_format, kind: dangling_reference, why: depends on a parse argument this tool lacks}
  - {tool: generate_schema, kind: weak_description, why: does not say what the schema is for or what the two bare inputs mean}
  - {tool: amazon_product_scraper, argument: query, kind: unclear_argument, why: described as a search word though a product lookup needs a product code}
  - {tool: amazon_product_scraper, kind: look_alike, why: same keyword input as the Amazon search tool and no stated difference}
  - {tool: google_search_scraper, argument: domain, kind: text_schema_mismatch, why: text and schema examples give different values for Britain}
  - {tool: amazon_search_scraper, argument: domain, kind: text_schema_mismatch, why: copied from the Google tool with conflicting examples that are not Amazon domains}
  - {tool: amazon_product_scraper, argument: domain, kind: text_schema_mismatch, why: copied from the Google tool with conflicting examples that are not Amazon domains}
  - {tool: amazon_search_scraper, argument: category_id, kind: unsourced_id, why: opaque category id with no source or example}
  - {tool: amazon_search_scraper, argument: merchant_id, kind: unsourced_id, why: opaque seller id with no source or example}
pacman: []
pagerduty:
  - {tool: get_past_incidents, argument: query_model.limit, kind: text_schema_mismatch, why: the text gives a default ten times the schema's}
  - {tool: get_responder_metrics, argument: order_by, kind: unlisted_values, why: sortable field names are not given}
  - {tool: get_incident_metrics_by_service, argument: order_by, kind: unlisted_values, why: sortable field names are not given}
  - {tool: get_incident_metrics_by_team, argument: order_by, kind: unlisted_values, why: sortable field names are not given}
  - {tool: get_responder_load_metrics, argument: order_by, kind: unlisted_values, why: sortable field names are not given}
  - {tool: get_incident_metrics_all, argument: order_by, kind: unlisted_values, why: sortable field names are not given}
  - {tool: get_responder_load_metrics, kind: look_alike, why: promises nearly the same per-person figures as the other responder tool}
  - {tool: get_status_page_post, argument: post_id, kind: unsourced_id, why: required id and no tool lists posts}
  - {tool: list_status_page_post_updates, argument: post_id, kind: unsourced_id, why: required id and no tool lists posts}
paper-search:
  - {tool: read_pubmed_paper, kind: weak_description, why: opens by promising the text though it can only return a refusal}
  - {tool: download_openalex, kind: weak_description, why: opens by promising a download though it only returns an error}
paperless:
  - {tool: bulk_edit_documents, argument: pages, kind: unspecified_format, why: page range syntax for splitting or deleting is not shown}
  - {tool: bulk_edit_documents, argument: method, kind: unstated_requirement, why: which optional arguments each method needs is mostly unsaid}
  - {tool: bulk_edit_documents, argument: metadata_document_id, kind: unclear_argument, why: undescribed and its tie to merging is hidden}
  - {tool: post_document, argument: custom_fields, kind: unclear_argument, why: bare numbers here while sibling tools take field and value pairs}
  - {tool: list_documents, argument: custom_field_query, kind: unspecified_format, why: query language inside a string with no syntax shown}
  - {tool: query_documents, argument: search, kind: unclear_argument, why: two undescribed text search arguments with no difference given}
  - {tool: query_documents, argument: custom_field_query, kind: unlisted_values, why: the clause operators are a fixed set with none shown}
  - {tool: create_custom_field, argument: extra_data, kind: shapeless_object, why: keys for select options or currency are not given}
  - {tool: update_custom_field, argument: extra_data, kind: shapeless_object, why: keys for select options or currency are not given}
  - {tool: create_mail_rule, argument: maximum_age, kind: missing_unit, why: age with no unit}
  - {tool: update_mail_rule, argument: maximum_age, kind: missing_unit, why: age with no unit}
  - {tool: create_mail_rule, argument: action_parameter, kind: unclear_argument, why: undescribed though the move and tag actions depend on it}
  - {tool: update_mail_rule, argument: action_parameter, kind: unclear_argument, why: undescribed though the move and tag actions depend on it}
pdf-search: []
pdf-tools: []
penpot:
  - {tool: get_rendered_component, argument: component_id, kind: unsourced_id, why: a design component id or a render cache key is not said}
perplexity-ai: []
pgx: []
phone:
  - {tool: receive_incoming_call, kind: dangling_reference, why: promises answering or rejecting through an argument that does not exist}
  - {tool: call_number, argument: phone_number, kind: unspecified_format, why: an unnamed country prefix is added to local numbers and dialled at once}
  - {tool: send_text_message, argument: phone_number, kind: unspecified_format, why: the country prefix added to local numbers is only hinted at}
  - {tool: get_contacts, argument: limit, kind: text_schema_mismatch, why: integer in the text and default but string in the schema}
  - {tool: list_installed_apps, argument: only_system, kind: text_schema_mismatch, why: boolean in the text and default but string in the schema}
  - {tool: list_installed_apps, argument: only_third_party, kind: text_schema_mismatch, why: boolean in the text and default but string in the schema}
  - {tool: list_installed_apps, argument: page, kind: text_schema_mismatch, why: integer in the text and default but string in the schema}
  - {tool: list_installed_apps, argument: page_size, kind: text_schema_mismatch, why: integer in the text and default but string in the schema}
  - {tool: list_installed_apps, argument: basic, kind: text_schema_mismatch, why: boolean in the text and default but string in the schema}
pinecone: []
plane:
  - {tool: create_state, argument: state_data.group, kind: unlisted_values, why: required closed set with no type and no values}
  - {tool: update_state, argument: state_data.group, kind: unlisted_values, why: closed set with no type and no values}
  - {tool: create_module, argument: module_data.status, kind: unlisted_values, why: closed set of module states with none shown}
  - {tool: update_module, argument: module_data.status, kind: unlisted_values, why: closed set of module states with none shown}
  - {tool: create_issue, argument: issue_data.priority, kind: unlisted_values, why: untyped so word or number must be guessed}
  - {tool: update_issue, argument: issue_data.priority, kind: unlisted_values, why: untyped so word or number must be guessed}
  - {tool: create_issue, argument: issue_data.estimate_point, kind: unsourced_id, why: a uuid that no tool lists beside a numeric rival field}
  - {tool: update_issue, argument: issue_data.estimate_point, kind: unsourced_id, why: a uuid that no tool lists beside a numeric rival field}
  - {tool: create_issue, argument: issue_data.type, kind: unclear_argument, why: two undescribed uuid fields for the same thing}
  - {tool: update_issue, argument: issue_data.type, kind: unclear_argument, why: two undescribed uuid fields for the same thing}
playwright:
  - {tool: playwright_navigate, argument: waitUntil, kind: unlisted_values, why: closed set of load states with none shown}
  - {tool: playwright_expect_response, argument: url, kind: unspecified_format, why: pattern could be glob or regex or substring}
postgres: []
powerpoint:
  - {tool: add_slide, argument: background_type, kind: unlisted_values, why: closed set with none shown}
  - {tool: add_slide, argument: gradient_direction, kind: unlisted_values, why: only the default is known}
  - {tool: add_slide, argument: layout_index, kind: unclear_argument, why: nothing says which number is which layout}
  - {tool: populate_placeholder, argument: placeholder_idx, kind: unsourced_id, why: placeholder number with no source given}
  - {tool: add_bullet_points, argument: placeholder_idx, kind: unsourced_id, why: placeholder number with no source given}
  - {tool: manage_text, argument: operation, kind: unlisted_values, why: required selector with no values}
  - {tool: manage_text, argument: text_runs, kind: shapeless_object, why: keys of a run are not given}
  - {tool: manage_image, argument: operation, kind: unlisted_values, why: required selector with no values}
  - {tool: manage_image, argument: source_type, kind: unlisted_values, why: alternatives to the default are unknown}
  - {tool: manage_image, argument: enhancement_style, kind: unlisted_values, why: presets are not named}
  - {tool: manage_image, argument: filter_type, kind: unlisted_values, why: filters are not named}
  - {tool: add_table, argument: left, kind: missing_unit, why: position and size have no unit or default}
  - {tool: add_table, argument: top, kind: missing_unit, why: no unit or default}
  - {tool: add_table, argument: width, kind: missing_unit, why: no unit or default}
  - {tool: add_table, argument: height, kind: missing_unit, why: no unit or default}
  - {tool: add_shape, argument: shape_type, kind: unlisted_values, why: required shape name with no values}
  - {tool: add_shape, argument: left, kind: missing_unit, why: position and size have no unit or default}
  - {tool: add_shape, argument: top, kind: missing_unit, why: no unit or default}
  - {tool: add_shape, argument: width, kind: missing_unit, why: no unit or default}
  - {tool: add_shape, argument: height, kind: missing_unit, why: no unit or default}
  - {tool: add_chart, argument: chart_type, kind: unlisted_values, why: required chart name with no values}
  - {tool: add_chart, argument: left, kind: missing_unit, why: position and size have no unit or default}
  - {tool: add_chart, argument: top, kind: missing_unit, why: no unit or default}
  - {tool: add_chart, argument: width, kind: missing_unit, why: no unit or default}
  - {tool: add_chart, argument: height, kind: missing_unit, why: no unit or default}
  - {tool: apply_professional_design, argument: operation, kind: unlisted_values, why: required selector with no values}
  - {tool: apply_professional_design, argument: slide_type, kind: unlisted_values, why: only the default is known}
  - {tool: apply_picture_effects, argument: effects, kind: shapeless_object, why: neither effect names nor settings are given}
  - {tool: manage_fonts, argument: operation, kind: unlisted_values, why: required selector with no values}
  - {tool: manage_slide_transitions, argument: transition_type, kind: unlisted_values, why: supported transitions are not named}
project:
  - {tool: search_docs, kind: look_alike, why: general search claims the same documentation requests}
  - {tool: manage_project_file, kind: look_alike, why: claims to be the main tool for the very jobs of the per-file tools}
  - {tool: create_or_update_todo, kind: look_alike, why: claims adding and completing tasks as the task tools do with no word on which}
  - {tool: create_or_update_decisions, kind: look_alike, why: records a decision in the same file as the add tool with no guidance}
  - {tool: update_project_status, kind: look_alike, why: writes the same kind of update to the same file as the other status tool}
  - {tool: list_archived_tasks, kind: text_schema_mismatch, why: promises a date filter that has no argument}
project-explorer: []
prometheus: []
prosuite:
  - {tool: run_xml_verification, kind: weak_description, why: sends the model to the wrong sibling tool for its required values}
proxmox:
  - {tool: power_control, argument: confirmed, kind: unclear_argument, why: confirmation gate that is off by default and never explained}
  - {tool: create_lxc, argument: confirmed, kind: unclear_argument, why: confirmation gate that is off by default and never explained}
  - {tool: create_vm, argument: confirmed, kind: unclear_argument, why: confirmation gate that is off by default and never explained}
  - {tool: delete_instance, argument: confirmed, kind: unclear_argument, why: second confirmation gate that is never explained}
  - {tool: create_snapshot, argument: confirmed, kind: unclear_argument, why: confirmation gate that is off by default and never explained}
  - {tool: rollback_snapshot, argument: confirmed, kind: unclear_argument, why: confirmation gate that is off by default and never explained}
  - {tool: set_vm_cloudinit, argument: confirmed, kind: unclear_argument, why: confirmation gate that is off by default and never explained}
  - {tool: execute_lxc_command, argument: confirmed, kind: unclear_argument, why: confirmation gate that is off by default and never explained}
  - {tool: create_lxc, argument: net0, kind: unspecified_format, why: required key-value network string with no example}
  - {tool: get_task_status, argument: upid, kind: unsourced_id, why: opaque undescribed task id with no stated origin}
  - {tool: get_task_log, argument: upid, kind: unsourced_id, why: opaque undescribed task id with no stated origin}
pubmed:
  - {tool: pubmed_search_articles, argument: dateRange, kind: text_schema_mismatch, why: an empty date drops one bound by the field text but the whole filter by the parent text}
puppeteer:
  - {tool: puppeteer_wait_for_selector, argument: timeout, kind: missing_unit, why: seconds or milliseconds}
qase:
  - {tool: qase_api, kind: annotation_mismatch, why: can delete records yet is marked as not destructive}
  - {tool: qase_case_upsert, argument: type, kind: unlisted_values, why: closed set of case types with none shown}
  - {tool: qase_case_upsert, argument: layer, kind: unlisted_values, why: closed set of layers with none shown}
  - {tool: qase_case_upsert, argument: behavior, kind: unlisted_values, why: closed set with none shown and a vague name}
  - {tool: qase_case_upsert, argument: status, kind: unlisted_values, why: closed set of case states with none shown}
  - {tool: qase_case_bulk_create, argument: cases.type, kind: unlisted_values, why: closed set of case types with none shown}
  - {tool: qase_case_bulk_create, argument: cases.layer, kind: unlisted_values, why: closed set of layers with none shown}
  - {tool: qase_case_bulk_create, argument: cases.behavior, kind: unlisted_values, why: closed set with none shown and a vague name}
  - {tool: qase_case_bulk_create, argument: cases.status, kind: unlisted_values, why: closed set of case states with none shown}
quantifyme:
  - {tool: generate_strategy, argument: model, kind: unlisted_values, why: only the default learner is named}
quickbooks:
  - {tool: create_bill_payment, argument: vendor_name, kind: unstated_requirement, why: a vendor is needed but both ways to give one look optional beside the bill ids}
rabbitmq:
  - {tool: publish, kind: weak_description, why: no description beside two other sending tools}
  - {tool: initialize_connection_to_new_rabbitmq_broker, argument: rabbitmq_use_ttl, kind: unclear_argument, why: required flag named for expiry that likely means TLS}
random-number: []
reddit: []
redshift: []
retell:
  - {tool: create_phone_call, argument: fromNumber, kind: unspecified_format, why: strict international form is needed and not shown}
  - {tool: create_phone_call, argument: toNumber, kind: unspecified_format, why: strict international form is needed and not shown}
  - {tool: list_calls, argument: startTimestamp, kind: missing_unit, why: seconds or milliseconds}
  - {tool: list_calls, argument: endTimestamp, kind: missing_unit, why: seconds or milliseconds}
  - {tool: update_agent, argument: ambient_sound, kind: unlisted_values, why: fixed presets with none shown}
  - {tool: update_agent, argument: voice_model, kind: unlisted_values, why: closed set left as a bare string here}
  - {tool: update_agent, argument: language, kind: unlisted_values, why: closed set of locales left as a bare string here}
  - {tool: update_agent, argument: volume, kind: missing_unit, why: scale is not given}
  - {tool: update_agent, argument: responsiveness, kind: missing_unit, why: scale is not given}
  - {tool: update_agent, argument: interruption_sensitivity, kind: missing_unit, why: scale is not given}
  - {tool: update_agent, argument: backchannel_frequency, kind: missing_unit, why: rate or probability is not said}
  - {tool: update_agent, argument: ambient_sound_volume, kind: missing_unit, why: scale is not given}
  - {tool: update_retell_llm, argument: general_tools.type, kind: unlisted_values, why: closed set of tool kinds left as a bare string here}
  - {tool: create_retell_llm, argument: knowledge_base_ids, kind: unsourced_id, why: no tool lists knowledge bases}
  - {tool: update_retell_llm, argument: knowledge_base_ids, kind: unsourced_id, why: no tool lists knowledge bases}
ripgrep: []
rollbar:
  - {tool: get-version, argument: version, kind: unstated_requirement, why: the thing to look up is optional with no stated fallback}
  - {tool: update-item, argument: itemId, kind: unsourced_id, why: easily confused with the visible item number that sibling tools take}
  - {tool: update-item, argument: assignedUserId, kind: unsourced_id, why: numeric user id with no lookup or stated source}
  - {tool: update-item, argument: teamId, kind: unsourced_id, why: numeric team id with no lookup or stated source}
  - {tool: get-replay, argument: sessionId, kind: unsourced_id, why: required opaque id with no stated source}
  - {tool: get-replay, argument: replayId, kind: unsourced_id, why: required opaque id with no stated source}
rqbit: []
salesforce:
  - {tool: salesforce_manage_debug_logs, argument: logLevel, kind: text_schema_mismatch, why: called both optional with a default and required for enabling}
  - {tool: salesforce_manage_object, argument: label, kind: unstated_requirement, why: needed to create but looks optional}
  - {tool: salesforce_manage_object, argument: pluralLabel, kind: unstated_requirement, why: needed to create but looks optional}
  - {tool: salesforce_manage_field_permissions, argument: profileNames, kind: unstated_requirement, why: granting and revoking need it but it looks optional}
salesforce-connector: []
scicompute: []
science-papers:
  - {tool: list_categories, kind: weak_description, why: no description}
  - {tool: fetch_latest, kind: weak_description, why: no description}
  - {tool: fetch_top_cited, kind: weak_description, why: no description}
  - {tool: fetch_content, kind: weak_description, why: no description to set it apart from the PDF tool}
  - {tool: search_papers, kind: weak_description, why: no description}
  - {tool: fetch_pdf_content, kind: weak_description, why: no description to set it apart from the other content tool}
scrapegraph: []
seedance-polza:
  - {tool: seedance_create_video, argument: model, kind: unlisted_values, why: provider model names are not shown}
  - {tool: seedance_create_video, argument: resolution, kind: unlisted_values, why: accepted sizes and their spelling are not shown}
  - {tool: seedance_create_video, argument: duration, kind: unspecified_format, why: length is a string with no unit or example}
  - {tool: seedance_create_video, argument: images, kind: shapeless_object, why: list of objects with no keys given}
  - {tool: seedance_create_video, argument: videos, kind: shapeless_object, why: list of objects with no keys given}
selenium: []
sentinel: []
sentry:
  - {tool: search_events, kind: dangling_reference, why: sends screenshot requests to a tool that is not listed}
  - {tool: analyze_issue_with_seer, kind: dangling_reference, why: sends metric issues to a details tool that is not listed}
  - {tool: get_sentry_resource, kind: dangling_reference, why: names conversation search and snapshot image tools that are not listed}
setu-upi-deeplinks:
  - {tool: initiate-refund, argument: refund_type, kind: other, why: offers a partial refund with no argument for the amount}
  - {tool: check-payment-status, argument: bill_id, kind: unsourced_id, why: the caller's own bill id or the one the platform returns is not said}
  - {tool: expire-payment, argument: bill_id, kind: unsourced_id, why: the caller's own bill id or the one the platform returns is not said}
  - {tool: initiate-refund, argument: bill_id, kind: unsourced_id, why: the caller's own bill id or the one the platform returns is not said}
  - {tool: mock-payment, argument: bill_id, kind: unsourced_id, why: the caller's own bill id or the one the platform returns is not said}
shadcn-ui: []
sherlock:
  - {tool: set_contact_information, kind: text_schema_mismatch, why: text documents eight field names while the schema wants cryptic abbreviations}
  - {tool: create_dns, kind: unstated_requirement, why: record name and value look optional and fall back to test placeholders}
  - {tool: update_dns, kind: unstated_requirement, why: omitted fields overwrite the record with test placeholders}
shopify:
  - {tool: get-products, kind: weak_description, why: no description}
  - {tool: get-product-by-id, kind: weak_description, why: no description}
  - {tool: get-customers, kind: weak_description, why: no description}
  - {tool: get-orders, kind: weak_description, why: no description}
  - {tool: get-order-by-id, kind: weak_description, why: no description}
  - {tool: update-order, kind: weak_description, why: no description and no word on whether lists are replaced}
  - {tool: get-customer-orders, kind: weak_description, why: no description}
  - {tool: update-customer, kind: weak_description, why: no description and no word on whether tags are replaced}
  - {tool: create-product, kind: weak_description, why: no description and no word on where the price is set}
  - {tool: update-product, kind: weak_description, why: no description and no word on whether tags are replaced}
  - {tool: manage-product-variants, kind: weak_description, why: no description and a vague name}
  - {tool: manage-product-options, kind: weak_description, why: no description and a vague name}
  - {tool: delete-product, kind: weak_description, why: no description}
  - {tool: delete-product-variants, kind: weak_description, why: no description}
  - {tool: get-product-by-id, argument: productId, kind: unspecified_format, why: global or numeric id and the server uses both}
  - {tool: get-order-by-id, argument: orderId, kind: unspecified_format, why: global id or numeric id or order number}
  - {tool: update-order, argument: id, kind: unspecified_format, why: global id or numeric id or order number}
shortcut:
  - {tool: stories-set-external-links, kind: annotation_mismatch, why: overwrites every link yet is marked non-destructive}
  - {tool: epics-update, argument: epic_state_id, kind: unsourced_id, why: no tool lists epic states and the named alternative is deprecated}
  - {tool: epics-update, argument: planned_start_date, kind: unspecified_format, why: date or timestamp is not said}
slack: []
sonarqube:
  - {tool: issues, argument: s, kind: unclear_argument, why: one-letter name for the sort field with no text or values}
  - {tool: issues, argument: created_in_last, kind: unspecified_format, why: duration syntax has no example}
  - {tool: issues, argument: created_after, kind: unspecified_format, why: no date form given and the API refuses the usual Z suffix}
  - {tool: issues, argument: created_before, kind: unspecified_format, why: no date form given and the API refuses the usual Z suffix}
  - {tool: issues, argument: created_at, kind: unspecified_format, why: needs an exact datetime whose form is not given}
  - {tool: issues, argument: owasp_top10, kind: unlisted_values, why: closed category codes with none shown}
  - {tool: issues, argument: owasp_top10_v2021, kind: unlisted_values, why: closed category codes with none shown}
  - {tool: issues, argument: sans_top25, kind: unlisted_values, why: closed category slugs with none shown}
  - {tool: issues, argument: sonarsource_security, kind: unlisted_values, why: vendor category slugs with none shown}
  - {tool: issues, argument: sonarsource_security_category, kind: unlisted_values, why: no values and nothing tells it from its sibling}
  - {tool: issues, argument: additional_fields, kind: unlisted_values, why: closed set of extras with none shown}
  - {tool: measures_component, argument: additional_fields, kind: unlisted_values, why: closed set of extras with none shown}
  - {tool: measures_component, argument: period, kind: unclear_argument, why: 'could be an index, a duration or a date'}
  - {tool: measures_components, argument: additional_fields, kind: unlisted_values, why: closed set of extras with none shown}
  - {tool: measures_components, argument: period, kind: unclear_argument, why: 'could be an index, a duration or a date'}
  - {tool: measures_history, argument: from, kind: unspecified_format, why: undescribed date bound with no form}
  - {tool: measures_history, argument: to, kind: unspecified_format, why: undescribed date bound with no form}
  - {tool: source_code, argument: key, kind: unclear_argument, why: nothing says it is a file component key with a project prefix}
  - {tool: source_code, argument: from, kind: unclear_argument, why: undescribed string that is really a line number}
  - {tool: source_code, argument: to, kind: unclear_argument, why: undescribed string that is really a line number}
  - {tool: scm_blame, argument: key, kind: unclear_argument, why: nothing says it is a file component key with a project prefix}
  - {tool: scm_blame, argument: from, kind: unclear_argument, why: 'could be a line, a date or a revision'}
  - {tool: scm_blame, argument: to, kind: unclear_argument, why: 'could be a line, a date or a revision'}
  - {tool: hotspots, argument: project_key, kind: unstated_requirement, why: the search fails without a project yet it looks optional}
  - {tool: update_hotspot_status, argument: resolution, kind: unstated_requirement, why: needed when marking as reviewed and nothing says so}
sonic-pi: []
sonilo: []
sqlite: []
square: []
ssh:
  - {tool: cache_credentials, argument: domain, kind: unclear_argument, why: undescribed and the sibling tools take a host}
ssh-manager:
  - {tool: ssh_db_query, argument: query, kind: unspecified_format, why: for Mongo it could be a bare filter or a whole shell call and no example shows which}
  - {tool: ssh_monitor, argument: interval, kind: text_schema_mismatch, why: the schema promises repeated sampling but the tool samples once}
  - {tool: ssh_monitor, argument: duration, kind: text_schema_mismatch, why: the schema promises a watch over time but the tool samples once}
strapi:
  - {tool: update_component, argument: attributesToUpdate, kind: shapeless_object, why: no keys or example so field map or component settings is a guess}
strava:
  - {tool: get-activity-streams, argument: id, kind: dangling_reference, why: points to a listing tool that does not exist}
sushimcp: []
takescake-1password: []
taskmanager:
  - {tool: request_planning, kind: weak_description, why: claims to extend an existing request though it takes no request id and another tool does that}
teams: []
terraform:
  - {tool: providerDetails, argument: provider, kind: unstated_requirement, why: nothing to look up without it yet it looks optional}
  - {tool: resourceUsage, kind: unstated_requirement, why: provider and resource are needed yet every argument looks optional}
text-editor:
  - {tool: get_text_file_contents, argument: files.ranges.end, kind: text_schema_mismatch, why: text offers null and the schema takes only an integer}
  - {tool: patch_text_file_contents, argument: patches.end, kind: text_schema_mismatch, why: text offers null and the schema requires an integer}
  - {tool: delete_text_file_contents, argument: ranges.end, kind: text_schema_mismatch, why: text offers null and the schema takes only an integer}
things:
  - {tool: search_items, kind: look_alike, why: nothing sets it apart from the other two searches}
  - {tool: update_project, argument: tags, kind: unclear_argument, why: does not say that existing tags are dropped}
tibet-forge: []
tilt: []
timeplus:
  - {tool: create_kafka_stream, kind: weak_description, why: no description so what it creates and where is a guess}
  - {tool: explore_kafka_topic, kind: weak_description, why: no description and the verb is vague about what is read}
tmdb:
  - {tool: discover_tv_shows, argument: with_genres, kind: unlisted_values, why: only five opaque genre codes given and no source for the rest}
tmux: []
todoist:
  - {tool: add_project, argument: color, kind: unlisted_values, why: fixed palette with no names shown}
  - {tool: add_label, argument: color, kind: unlisted_values, why: fixed palette with no names shown}
  - {tool: update_label, argument: color, kind: unlisted_values, why: fixed palette with no names shown}
  - {tool: get_tasks, argument: label_ids, kind: unspecified_format, why: a list in a string with no syntax}
  - {tool: add_task, argument: labels, kind: unspecified_format, why: a list in a string with no syntax}
  - {tool: add_task, argument: priority, kind: missing_unit, why: range and direction are not given}
  - {tool: add_task, argument: duration_unit, kind: unlisted_values, why: closed set with none shown}
  - {tool: update_task, argument: labels, kind: unspecified_format, why: a list in a string with no syntax}
  - {tool: update_task, argument: priority, kind: missing_unit, why: range and direction are not given}
  - {tool: update_task, argument: duration_unit, kind: unlisted_values, why: closed set with none shown}
  - {tool: batch_move_tasks, argument: task_ids, kind: unspecified_format, why: a list in a string with no syntax}
  - {tool: batch_update_labels, argument: task_ids, kind: unspecified_format, why: a list in a string with no syntax}
  - {tool: batch_update_labels, argument: add_labels, kind: unspecified_format, why: a list in a string with no syntax}
  - {tool: batch_update_labels, argument: remove_labels, kind: unspecified_format, why: a list in a string with no syntax}
  - {tool: batch_update_tasks, argument: task_ids, kind: unspecified_format, why: a list in a string with no syntax}
  - {tool: batch_update_tasks, argument: labels, kind: unspecified_format, why: a list in a string with no syntax}
  - {tool: batch_update_tasks, argument: priority, kind: missing_unit, why: range and direction are not given}
  - {tool: batch_update_tasks, argument: duration_unit, kind: unlisted_values, why: closed set with none shown}
  - {tool: batch_complete_tasks, argument: task_ids, kind: unspecified_format, why: a list in a string with no syntax}
tradingview: []
transloadit:
  - {tool: transloadit_lint_assembly_instructions, argument: instructions, kind: shapeless_object, why: the main input has no type or structure}
  - {tool: transloadit_create_assembly, argument: instructions, kind: shapeless_object, why: no type or structure and no word on using a template}
  - {tool: transloadit_create_assembly, argument: fields, kind: shapeless_object, why: open map with no stated keys or purpose}
  - {tool: transloadit_create_assembly, argument: files.field, kind: unclear_argument, why: required for each file and never explained}
  - {tool: transloadit_create_assembly, argument: expected_uploads, kind: unclear_argument, why: nothing says when to set it or what it changes}
  - {tool: transloadit_create_assembly, argument: upload_chunk_size, kind: missing_unit, why: could be bytes or megabytes}
  - {tool: transloadit_wait_for_assembly, kind: unstated_requirement, why: needs one of two identifiers but both look optional}
  - {tool: transloadit_list_robots, argument: category, kind: unlisted_values, why: fixed groups with none shown}
  - {tool: transloadit_get_robot_help, kind: unstated_requirement, why: needs one of two name fields but both look optional}
travel-planner: []
trello:
  - {tool: perform_system_repair, kind: weak_description, why: does not say what it repairs or changes}
turso-cloud:
  - {tool: execute_read_only_query, argument: params, kind: shapeless_object, why: named or positional keys and the placeholder style are not given}
  - {tool: execute_query, argument: params, kind: shapeless_object, why: named or positional keys and the placeholder style are not given}
tuskr:
  - {tool: list_sections, argument: app_name, kind: unclear_argument, why: never explained as the locally configured project key}
  - {tool: list_test_suites, argument: app_name, kind: unclear_argument, why: never explained as the locally configured project key}
  - {tool: create_test_suite, argument: app_name, kind: unclear_argument, why: never explained as the locally configured project key}
  - {tool: create_section, argument: app_name, kind: unclear_argument, why: never explained as the locally configured project key}
  - {tool: get_sections_tree, argument: app_name, kind: unclear_argument, why: never explained as the locally configured project key}
  - {tool: get_test_cases_by_section, argument: app_name, kind: unclear_argument, why: never explained as the locally configured project key}
  - {tool: get_test_case, argument: app_name, kind: unclear_argument, why: never explained as the locally configured project key}
  - {tool: create_test_case_minimal, argument: app_name, kind: unclear_argument, why: never explained as the locally configured project key}
  - {tool: search_test_cases, argument: app_name, kind: unclear_argument, why: never explained as the locally configured project key}
  - {tool: get_case_steps, argument: app_name, kind: unclear_argument, why: never explained as the locally configured project key}
  - {tool: set_test_case_automated, argument: app_name, kind: unclear_argument, why: never explained as the locally configured project key}
  - {tool: set_test_cases_automated_bulk, argument: app_name, kind: unclear_argument, why: never explained as the locally configured project key}
  - {tool: validate_tuskr_setup, argument: app_name, kind: unclear_argument, why: never explained as the locally configured project key}
  - {tool: list_test_runs, argument: app_name, kind: unclear_argument, why: never explained as the locally configured project key}
  - {tool: get_test_run, argument: app_name, kind: unclear_argument, why: never explained as the locally configured project key}
  - {tool: create_section, kind: unstated_requirement, why: needs a parent suite but both ways to give one look optional}
  - {tool: get_test_cases_by_section, kind: unstated_requirement, why: needs a section but both ways to give one look optional}
  - {tool: create_test_case_minimal, kind: unstated_requirement, why: a case needs a location but every location field looks optional}
  - {tool: create_test_case_minimal, argument: steps, kind: shapeless_object, why: the keys of each step are never given}
  - {tool: create_test_case_minimal, argument: priority, kind: unlisted_values, why: fixed levels with none shown}
  - {tool: create_test_case_minimal, argument: create_or_get, kind: unclear_argument, why: could reuse the case or its folders and nothing says which}
  - {tool: list_test_runs, argument: status, kind: unlisted_values, why: fixed run states with none shown}
  - {tool: get_test_run, argument: result_status, kind: unlisted_values, why: fixed outcomes with none shown}
  - {tool: get_test_run, argument: test_cases, kind: unspecified_format, why: a list in one string with no separator or item form}
tv-recommender:
  - {tool: find_shows_by_actor, kind: look_alike, why: no description to tell it from the other two actor tools}
  - {tool: get_recommendations_by_actor, kind: look_alike, why: no description to tell it from find_shows_by_actor}
variflight: []
videodb-director:
  - {tool: call_director, argument: agents, kind: unlisted_values, why: undescribed list whose agent names are not given}
  - {tool: code_assistant, kind: model_orders, why: demands a call for any video coding even when unrelated to this product}
vllm: []
wcgw:
  - {tool: Initialize, argument: task_id_to_resume, kind: unsourced_id, why: required with no source and no word on what to send for a new task}
  - {tool: ContextSave, kind: annotation_mismatch, why: writes a file yet is marked read-only}
weather: []
web-access:
  - {tool: network_capture_start, argument: resourceTypes, kind: unlisted_values, why: closed set whose names and casing must be guessed}
  - {tool: network_capture_get, argument: resourceTypes, kind: unlisted_values, why: closed set whose names and casing must be guessed}
  - {tool: network_capture_stop, argument: resourceTypes, kind: unlisted_values, why: closed set whose names and casing must be guessed}
webflow:
  - {tool: webflow_guide_tool, kind: model_orders, why: demands to be called ahead of everything else}
  - {tool: collections_items_create_item_live, argument: request.items.fieldData, kind: shapeless_object, why: nothing says custom fields go here or how they are keyed}
  - {tool: collections_items_update_items_live, argument: request.items.fieldData, kind: shapeless_object, why: custom field keys are not given and the text calls the object a list}
  - {tool: collections_items_create_item, argument: request.items.fieldData, kind: shapeless_object, why: nothing says custom fields go here or how they are keyed}
  - {tool: collections_items_update_items, argument: request.items.fieldData, kind: shapeless_object, why: nothing says custom fields go here or how they are keyed}
  - {tool: collections_items_list_items, argument: name, kind: unclear_argument, why: filters by item name but is described as naming a field}
  - {tool: collections_items_delete_item, argument: cmsLocaleIds, kind: text_schema_mismatch, why: text names a singular argument while the schema has a plural string with no list syntax}
  - {tool: components_update_content, argument: localeId, kind: unsourced_id, why: required opaque id with no source so a language code is likely}
  - {tool: components_update_properties, argument: localeId, kind: unsourced_id, why: required opaque id with no source so a language code is likely}
  - {tool: pages_update_static_content, argument: localeId, kind: unsourced_id, why: required opaque id with no source so a language code is likely}
  - {tool: delete_all_site_scripts, kind: weak_description, why: bulk delete with no description of which scripts go}
  - {tool: sites_publish, argument: customDomains, kind: unspecified_format, why: host names or domain ids must be guessed}
  - {tool: sites_publish, kind: unstated_requirement, why: needs at least one target but the defaults select none}
  - {tool: element_builder, argument: actions.element_schema.set_link.link, kind: unspecified_format, why: no word on what to send for page or file or element links}
  - {tool: variable_tool, argument: actions.create_percentage_variable.value.static_value, kind: missing_unit, why: fraction or out of a hundred must be guessed}
wikipedia:
  - {tool: wikipedia_search_wikipedia, kind: look_alike, why: exact copy of the unprefixed tool}
  - {tool: wikipedia_test_wikipedia_connectivity, kind: look_alike, why: exact copy of the unprefixed tool}
  - {tool: wikipedia_get_article, kind: look_alike, why: exact copy of the unprefixed tool}
  - {tool: wikipedia_get_summary, kind: look_alike, why: exact copy of the unprefixed tool}
  - {tool: wikipedia_summarize_article_for_query, kind: look_alike, why: exact copy of the unprefixed tool}
  - {tool: wikipedia_summarize_article_section, kind: look_alike, why: exact copy of the unprefixed tool}
  - {tool: wikipedia_extract_key_facts, kind: look_alike, why: exact copy of the unprefixed tool}
  - {tool: wikipedia_get_related_topics, kind: look_alike, why: exact copy of the unprefixed tool}
  - {tool: wikipedia_get_sections, kind: look_alike, why: exact copy of the unprefixed tool}
  - {tool: wikipedia_get_links, kind: look_alike, why: exact copy of the unprefixed tool}
  - {tool: wikipedia_get_coordinates, kind: look_alike, why: exact copy of the unprefixed tool}
  - {tool: summarize_article_for_query, argument: max_length, kind: missing_unit, why: words or characters}
  - {tool: wikipedia_summarize_article_for_query, argument: max_length, kind: missing_unit, why: words or characters}
  - {tool: summarize_article_section, argument: max_length, kind: missing_unit, why: words or characters}
  - {tool: wikipedia_summarize_article_section, argument: max_length, kind: missing_unit, why: words or characters}
workshop:
  - {tool: set_saved_playground, kind: dangling_reference, why: suggests a file-opening tool that is absent}
  - {tool: set_saved_playground, kind: annotation_mismatch, why: restoring overwrites the working playground yet is marked non-destructive}
wsqlite:
  - {tool: deploy_wsqlite_scaffolding, argument: scaffold_type, kind: unlisted_values, why: fixed layouts with only the default shown}
xampp:
  - {tool: user_create, argument: user, kind: unclear_argument, why: nothing tells the admin login from the account being made}
  - {tool: grant_manage, argument: user, kind: unclear_argument, why: nothing tells the admin login from the account that gets the rights}
xero:
  - {tool: create-invoice, argument: type, kind: text_schema_mismatch, why: text promises a default but the schema requires it}
  - {tool: create-timesheet, argument: payrollCalendarID, kind: unsourced_id, why: no tool lists calendars and no source is named}
  - {tool: create-timesheet, argument: timesheetLines.earningsRateID, kind: unsourced_id, why: no tool lists pay rates and no source is named}
  - {tool: add-timesheet-line, argument: timesheetLine.earningsRateID, kind: unsourced_id, why: no tool lists pay rates and no source is named}
  - {tool: update-timesheet-line, argument: timesheetLine.earningsRateID, kind: unsourced_id, why: no tool lists pay rates and no source is named}
  - {tool: update-timesheet-line, argument: timesheetLineID, kind: unsourced_id, why: no tool is said to return line ids}
  - {tool: list-payments, kind: text_schema_mismatch, why: offers filtering by contact though no such argument exists}
yahoo-finance: []
ydb:
  - {tool: ydb_query_with_params, argument: params, kind: shapeless_object, why: key prefix and the way to give types are not shown}
  - {tool: ydb_explain_query_with_params, argument: params, kind: shapeless_object, why: key prefix and the way to give types are not shown}
yfinance: []
yfmcp:
  - {tool: yfinance_screen, argument: query, kind: shapeless_object, why: custom trees have no operators or field names or example}
  - {tool: yfinance_screen, argument: query, kind: unlisted_values, why: only one of the preset screener keys is shown}
  - {tool: yfinance_screen, argument: sort_field, kind: unlisted_values, why: closed set of vendor field names with one shown}
youtube:
  - {tool: getChannelStatistics, argument: channelIds, kind: unsourced_id, why: users know handles and nothing says how to get the id}
  - {tool: getChannelTopVideos, argument: channelId, kind: unsourced_id, why: users know handles and nothing says how to get the id}
yt-music:
  - {tool: edit_playlist, argument: move_item, kind: unclear_argument, why: the meaning of the second element and where a lone id ends up must be guessed}
zendesk: []
zotero: []
