//! Model providers and the tools around them.

use crate::format::{Format, SECRET, named, prefix};
use crate::shape::Part::{Text, Uuid};
use crate::shape::{ALNUM, BASE64, BASE64_URL, DIGITS, HEX, LOWER_ALNUM, between, exactly};

pub const FORMATS: &[Format] = &[
    Format::new(
        "anthropic-key",
        "Anthropic API key",
        &[prefix(
            &["sk-ant-api", "sk-ant-admin", "sk-ant-oat", "sk-ant-ort", "sk-ant-sid"],
            &[exactly(2, DIGITS), Text("-"), between(80, 200, BASE64_URL)],
        )],
    ),
    Format::new("assemblyai-key", "AssemblyAI API key", &[named(&["assemblyai"], SECRET, &[exactly(32, HEX)])]),
    Format::new(
        "bedrock-key",
        "Amazon Bedrock API key",
        &[
            prefix(&["ABSK"], &[Text("QmVkcm9ja0FQSUtleS"), between(80, 300, BASE64.and("="))]),
            prefix(&["bedrock-api-key-"], &[Text("YmVkcm9jay5hbWF6b25hd3MuY29t"), between(80, 4000, BASE64.and("="))]),
        ],
    ),
    Format::new("cerebras-key", "Cerebras API key", &[prefix(&["csk-"], &[between(44, 56, LOWER_ALNUM)])]),
    Format::new("cohere-key", "Cohere API key", &[named(&["cohere", "co_api_key"], SECRET, &[exactly(40, ALNUM)])]),
    Format::new("cursor-key", "Cursor API key", &[named(&["cursor"], SECRET, &[Text("key_"), exactly(64, HEX)])]),
    Format::new("deepgram-key", "Deepgram API key", &[named(&["deepgram"], SECRET, &[exactly(40, HEX)])]),
    Format::new("deepseek-key", "DeepSeek or DashScope API key", &[prefix(&["sk-"], &[exactly(32, HEX)])]),
    Format::new(
        "elevenlabs-key",
        "ElevenLabs API key",
        &[
            prefix(&["sk_"], &[exactly(48, HEX)]),
            named(&["elevenlabs", "eleven_labs", "xi-api-key", "xi_api_key"], SECRET, &[exactly(32, HEX)]),
        ],
    ),
    Format::new("firecrawl-key", "Firecrawl API key", &[prefix(&["fc-"], &[exactly(32, HEX)])]),
    Format::new(
        "fireworks-key",
        "Fireworks AI API key",
        &[prefix(&["fw_"], &[between(22, 40, ALNUM)]), named(&["fireworks"], SECRET, &[exactly(48, ALNUM)])],
    ),
    Format::new(
        "gemini-key",
        "Google Gemini authorization key",
        &[prefix(&["AQ.Ab"], &[between(40, 120, BASE64_URL)])],
    ),
    Format::new("groq-key", "Groq API key", &[prefix(&["gsk_"], &[between(48, 64, ALNUM)])]),
    Format::new("huggingface-token", "Hugging Face token", &[prefix(&["hf_", "api_org_"], &[between(34, 40, ALNUM)])]),
    Format::new("jina-key", "Jina AI API key", &[prefix(&["jina_"], &[between(56, 64, BASE64_URL)])]),
    Format::new("langfuse-key", "Langfuse secret key", &[prefix(&["sk-lf-"], &[Uuid])]),
    Format::new(
        "langsmith-key",
        "LangSmith API key",
        &[prefix(&["lsv2_pt_", "lsv2_sk_"], &[exactly(32, HEX), Text("_"), exactly(10, HEX)])],
    ),
    Format::new("llamacloud-key", "LlamaCloud API key", &[prefix(&["llx-"], &[between(44, 56, BASE64_URL)])]),
    Format::new("minimax-key", "MiniMax API key", &[prefix(&["sk-api-"], &[between(100, 140, BASE64_URL)])]),
    Format::new("mistral-key", "Mistral API key", &[named(&["mistral", "codestral"], SECRET, &[exactly(32, ALNUM)])]),
    Format::new(
        "moonshot-key",
        "Moonshot AI API key",
        &[named(&["moonshot", "kimi"], SECRET, &[Text("sk-"), exactly(48, ALNUM)])],
    ),
    Format::new("nvidia-key", "NVIDIA API key", &[prefix(&["nvapi-"], &[between(60, 80, BASE64_URL)])]),
    Format::new(
        "ollama-key",
        "Ollama API key",
        &[named(&["ollama"], SECRET, &[exactly(32, HEX), Text("."), exactly(24, BASE64_URL)])],
    ),
    Format::new(
        "openai-key",
        "OpenAI API key",
        &[prefix(
            &["sk-proj-", "sk-svcacct-", "sk-admin-", "sk-None-", "sk-service-"],
            &[between(40, 300, BASE64_URL)],
        )],
    ),
    Format::new("openai-legacy-key", "OpenAI user API key", &[prefix(&["sk-"], &[exactly(48, ALNUM)])]),
    Format::new("openrouter-key", "OpenRouter API key", &[prefix(&["sk-or-v1-"], &[exactly(64, HEX)])]),
    Format::new("perplexity-key", "Perplexity API key", &[prefix(&["pplx-"], &[between(44, 56, ALNUM)])]),
    Format::new("replicate-token", "Replicate API token", &[prefix(&["r8_"], &[between(37, 40, BASE64_URL)])]),
    Format::new("runpod-key", "Runpod API key", &[prefix(&["rpa_"], &[between(44, 52, ALNUM)])]),
    Format::new(
        "stability-key",
        "Stability AI API key",
        &[named(&["stability"], SECRET, &[Text("sk-"), exactly(48, ALNUM)])],
    ),
    Format::new(
        "tavily-key",
        "Tavily API key",
        &[prefix(&["tvly-dev-", "tvly-prod-", "tvly-"], &[between(32, 64, ALNUM)])],
    ),
    Format::new(
        "together-key",
        "Together AI API key",
        &[prefix(&["tgp_v1_"], &[between(40, 50, BASE64_URL)]), named(&["together"], SECRET, &[exactly(64, HEX)])],
    ),
    Format::new(
        "voyage-key",
        "Voyage AI API key",
        &[named(&["voyage", "voyageai"], SECRET, &[Text("pa-"), between(40, 50, BASE64_URL)])],
    ),
    Format::new(
        "wandb-key",
        "Weights & Biases API key",
        &[prefix(&["wandb_v1_"], &[between(70, 90, ALNUM.and("_"))]), named(&["wandb"], SECRET, &[exactly(40, HEX)])],
    ),
    Format::new("xai-key", "xAI API key", &[prefix(&["xai-"], &[between(70, 120, ALNUM.and("_"))])]),
    Format::new(
        "zhipu-key",
        "Z.ai API key",
        &[named(&["zhipu", "zhipuai", "zai_api"], SECRET, &[exactly(32, HEX), Text("."), exactly(16, ALNUM)])],
    ),
];
