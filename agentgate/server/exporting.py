"""Sending spans to a collector, when OpenTelemetry's own variables name one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from agentgate.events import log

_ENDPOINTS = ("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", "OTEL_EXPORTER_OTLP_ENDPOINT")


@contextmanager
def exporting_spans() -> Iterator[None]:
    """On leaving, spans that still wait are sent. An SDK that is already set up is left alone."""
    if not any(map(os.environ.get, _ENDPOINTS)) or os.environ.get("OTEL_TRACES_EXPORTER", "otlp") != "otlp":
        yield
        return
    if os.environ.get("OTEL_EXPORTER_OTLP_PROTOCOL") == "grpc":
        log.warning("spans_sent_over_http", fix="name the collector's HTTP port, usually 4318")
    from opentelemetry import trace

    provider = None
    try:
        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
        from opentelemetry.sdk.resources import OTELResourceDetector, Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor
    except ImportError:
        # Not an error, since a cluster may set the variable for every program.
        log.warning("spans_not_exported", fix="pip install 'agentgate[otel]' from the same source")
    else:
        if isinstance(trace.get_tracer_provider(), trace.ProxyTracerProvider):
            resource = Resource.create({"service.name": "agentgate"}).merge(OTELResourceDetector().detect())
            provider = TracerProvider(resource=resource)
            provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
            trace.set_tracer_provider(provider)
    try:
        yield
    finally:
        if provider:
            provider.shutdown()
