//! Microsoft's cloud. Its keys hold a signature, at a fixed place, that names the service.

use agentsec_sdk::Severity::{Critical, Medium};

use crate::format::{ANY, Format, SECRET, infix, named, prefix};
use crate::shape::Part::Text;
use crate::shape::{ALNUM, BASE64, BASE64_URL, HEX, LOWER_ALNUM, between, exactly};
use crate::structure;

pub const FORMATS: &[Format] = &[
    Format::new(
        "azure-ai-key",
        "Azure OpenAI or AI services key",
        &[
            infix(exactly(52, ALNUM), &["JQQJ99"], &[exactly(18, ALNUM), Text("ACOG"), exactly(4, ALNUM)]),
            named(&["azure_openai", "azure-openai", "azureopenai"], SECRET, &[exactly(32, HEX)]),
        ],
    ),
    Format::new(
        "azure-apim-key",
        "Azure API Management key",
        &[infix(exactly(76, BASE64), &["APIM"], &[exactly(6, BASE64), Text("==")])],
    ),
    Format::new(
        "azure-batch-key",
        "Azure Batch key",
        &[infix(exactly(76, BASE64), &["+ABa"], &[exactly(6, BASE64), Text("==")])],
    ),
    Format::new(
        "azure-client-secret",
        "Microsoft Entra client secret",
        &[infix(exactly(3, BASE64_URL.and("~.")), &["8Q~", "7Q~"], &[between(31, 34, BASE64_URL.and("~."))])],
    ),
    Format::new(
        "azure-cosmos-key",
        "Azure Cosmos DB key",
        &[infix(exactly(76, BASE64), &["ACDb"], &[exactly(6, BASE64), Text("==")])],
    )
    .severity(Critical),
    Format::new(
        "azure-devops-token",
        "Azure DevOps token",
        &[
            infix(exactly(52, ALNUM), &["JQQJ99"], &[exactly(18, ALNUM), Text("AZDO"), exactly(4, ALNUM)]),
            named(&["azure_devops", "azure-devops", "azuredevops"], &["pat", "token"], &[exactly(52, LOWER_ALNUM)]),
        ],
    )
    .severity(Critical),
    Format::new(
        "azure-event-grid-key",
        "Azure Event Grid key",
        &[infix(exactly(33, BASE64), &["AZEG"], &[exactly(6, BASE64), Text("=")])],
    ),
    Format::new(
        "azure-event-hubs-key",
        "Azure Event Hubs key",
        &[infix(exactly(33, BASE64), &["+AEh"], &[exactly(6, BASE64), Text("=")])],
    ),
    Format::new(
        "azure-functions-key",
        "Azure Functions key",
        &[infix(exactly(44, BASE64_URL), &["AzFu"], &[exactly(6, BASE64_URL), Text("==")])],
    ),
    Format::new(
        "azure-iot-key",
        "Azure IoT key",
        &[infix(exactly(33, BASE64), &["AIoT"], &[exactly(6, BASE64), Text("=")])],
    ),
    Format::new(
        "azure-redis-key",
        "Azure Cache for Redis key",
        &[infix(exactly(33, BASE64), &["AzCa"], &[exactly(6, BASE64), Text("=")])],
    ),
    Format::new(
        "azure-registry-key",
        "Azure Container Registry key",
        &[infix(exactly(42, BASE64), &["+ACR"], &[exactly(6, BASE64)])],
    )
    .severity(Critical),
    Format::new(
        "azure-relay-key",
        "Azure Relay key",
        &[infix(exactly(33, BASE64), &["+ARm"], &[exactly(6, BASE64), Text("=")])],
    ),
    Format::new(
        "azure-sas",
        "Azure shared access signature",
        &[prefix(&["sig="], &[between(44, 80, BASE64.and("%="))]).checked(structure::shared_access_signature)],
    )
    .severity(Medium)
    .heuristic(),
    Format::new(
        "azure-search-key",
        "Azure AI Search key",
        &[infix(exactly(42, ALNUM), &["AzSe"], &[exactly(6, ALNUM)])],
    ),
    Format::new(
        "azure-service-bus-key",
        "Azure Service Bus key",
        &[infix(exactly(33, BASE64), &["+ASb"], &[exactly(6, BASE64), Text("=")])],
    ),
    // Those of the services that have no entry of their own.
    Format::new(
        "azure-service-key",
        "Azure service key",
        &[
            infix(exactly(52, ALNUM), &["JQQJ99"], &[between(26, 28, ALNUM)]).checked(structure::other_azure_service),
            named(&["sharedaccesskey"], ANY, &[exactly(43, BASE64), Text("=")]).checked(structure::unsigned_azure_key),
        ],
    ),
    Format::new(
        "azure-storage-key",
        "Azure account key",
        &[
            infix(exactly(76, BASE64), &["+ASt"], &[exactly(6, BASE64), Text("==")]),
            named(
                &["accountkey", "account_key", "azure_storage", "azurestorage"],
                SECRET,
                &[exactly(86, BASE64), Text("==")],
            )
            .checked(structure::unsigned_azure_key),
        ],
    )
    .severity(Critical),
];
