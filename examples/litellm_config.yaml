# LiteLLM's proxy with agentgate as a guardrail. Install agentgate where the proxy runs, and then:
#
#   OPENAI_API_KEY=... litellm --config examples/litellm_config.yaml --host 127.0.0.1

model_list:
  - model_name: gpt-4.1-mini
    litellm_params:
      model: openai/gpt-4.1-mini

guardrails:
  - guardrail_name: agentgate
    litellm_params:
      guardrail: agentgate.integrations.litellm.GateGuardrail
      mode: [pre_call, post_call]
      default_on: true
      agentgate:
        db: gateway.db
        tools:
          refund_order: {risk: irreversible}
