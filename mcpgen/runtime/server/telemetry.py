"""Exports the SDK's spans when the standard OTEL_* variables ask for it."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module, metadata
from typing import Any

from opentelemetry import trace

logger = logging.getLogger(__name__)

_FLUSH_MILLISECONDS = 5000


@contextmanager
def exporting_spans(service: str, version: str) -> Iterator[None]:
    """Leaves alone a tracer provider that something else has installed."""
    provider = None
    is_unset = isinstance(trace.get_tracer_provider(), trace.ProxyTracerProvider)
    if (names := _exporter_names()) and is_unset:
        try:
            provider = _provider(names, service, version)
            trace.set_tracer_provider(provider)
        except (ImportError, KeyError):
            # Not fatal: a host passes its own OTEL_* on to the servers that it starts.
            logger.warning(
                "No spans are exported to %s. Run: pip install opentelemetry-sdk "
                "opentelemetry-exporter-otlp",
                " and ".join(names),
            )
    try:
        yield
    finally:
        if provider:
            provider.force_flush(_FLUSH_MILLISECONDS)


def _otlp(name: str) -> str | None:
    find = os.environ.get
    return find(f"OTEL_EXPORTER_OTLP_TRACES_{name}") or find(
        f"OTEL_EXPORTER_OTLP_{name}"
    )


def _exporter_names() -> list[str]:
    wanted = os.environ.get("OTEL_TRACES_EXPORTER") or (_otlp("ENDPOINT") and "otlp")
    otlp = "otlp_proto_grpc" if _otlp("PROTOCOL") == "grpc" else "otlp_proto_http"
    names = (wanted or "").lower().replace(",", " ").split()
    return [otlp if name == "otlp" else name for name in names if name != "none"]


def _provider(names: list[str], service: str, version: str) -> Any:
    # By name, because the OpenTelemetry SDK is not a dependency.
    resources = import_module("opentelemetry.sdk.resources")
    export = import_module("opentelemetry.sdk.trace.export")
    installed = metadata.entry_points(group="opentelemetry_traces_exporter")
    exporters = [installed[name].load()() for name in names]
    own = resources.Resource.create(
        {"service.name": service, "service.version": version}
    )
    resource = own.merge(resources.OTELResourceDetector().detect())
    provider = import_module("opentelemetry.sdk.trace").TracerProvider(
        resource=resource
    )
    for exporter in exporters:
        provider.add_span_processor(export.BatchSpanProcessor(exporter))
    return provider
