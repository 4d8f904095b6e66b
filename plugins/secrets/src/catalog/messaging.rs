//! Chat, mail, telephony and push messages.

use agentsec_sdk::Severity::Medium;

use crate::format::{Format, SECRET, infix, named, prefix};
use crate::shape::Part::{Text, Uuid};
use crate::shape::{ALNUM, BASE64, BASE64_URL, DIGITS, HEX, LOWER_ALNUM, UPPER_ALNUM, between, exactly};
use crate::structure;

pub const FORMATS: &[Format] = &[
    Format::new(
        "brevo-key",
        "Brevo key",
        &[prefix(&["xkeysib-", "xsmtpsib-"], &[exactly(64, HEX), Text("-"), exactly(16, ALNUM)])],
    ),
    // Three fields: the id of the bot in base64, a time and a signature. New ids and times open alike.
    Format::new(
        "discord-bot-token",
        "Discord bot token",
        &[
            prefix(
                &["MT"],
                &[
                    between(21, 26, BASE64_URL),
                    Text("."),
                    exactly(6, BASE64_URL),
                    Text("."),
                    between(27, 45, BASE64_URL),
                ],
            )
            .checked(structure::discord_id),
            infix(
                between(23, 28, BASE64_URL),
                &[".G"],
                &[exactly(5, BASE64_URL), Text("."), between(27, 45, BASE64_URL)],
            )
            .checked(structure::discord_id),
            named(
                &["discord"],
                SECRET,
                &[
                    between(23, 28, BASE64_URL),
                    Text("."),
                    exactly(6, BASE64_URL),
                    Text("."),
                    between(27, 45, BASE64_URL),
                ],
            ),
        ],
    ),
    Format::new(
        "discord-client-secret",
        "Discord client secret",
        &[named(&["discord"], &["secret"], &[exactly(32, BASE64_URL)])],
    ),
    Format::new(
        "discord-webhook",
        "Discord webhook URL",
        &[prefix(
            &["discord.com", "discordapp.com"],
            &[Text("/api/webhooks/"), between(17, 20, DIGITS), Text("/"), between(60, 80, BASE64_URL)],
        )],
    )
    .severity(Medium),
    Format::new(
        "klaviyo-key",
        "Klaviyo private key",
        &[prefix(&["pk_"], &[exactly(34, HEX)]), prefix(&["pk_"], &[exactly(6, ALNUM), Text("_"), exactly(34, HEX)])],
    ),
    Format::new("mailchimp-key", "Mailchimp API key", &[infix(exactly(32, HEX), &["-us"], &[between(1, 2, DIGITS)])]),
    Format::new("mailersend-token", "MailerSend API token", &[prefix(&["mlsn."], &[between(30, 100, ALNUM)])]),
    Format::new(
        "mailgun-key",
        "Mailgun API key",
        &[
            named(&["mailgun"], SECRET, &[Text("key-"), exactly(32, LOWER_ALNUM)]),
            named(&["mailgun"], SECRET, &[exactly(32, HEX), Text("-"), exactly(8, HEX), Text("-"), exactly(8, HEX)]),
            named(&["mailgun"], SECRET, &[exactly(32, HEX)]),
        ],
    ),
    Format::new(
        "mandrill-key",
        "Mandrill API key",
        &[prefix(&["md-"], &[exactly(22, ALNUM)]), named(&["mandrill"], SECRET, &[between(22, 25, BASE64_URL)])],
    ),
    Format::new("mattermost-token", "Mattermost token", &[named(&["mattermost"], SECRET, &[exactly(26, LOWER_ALNUM)])]),
    Format::new("messagebird-key", "MessageBird API key", &[named(&["messagebird"], SECRET, &[exactly(25, ALNUM)])]),
    Format::new(
        "onesignal-key",
        "OneSignal API key",
        &[prefix(&["os_v2_app_", "os_v2_org_"], &[between(90, 120, LOWER_ALNUM)])],
    ),
    Format::new("postmark-token", "Postmark token", &[named(&["postmark"], SECRET, &[Uuid])]),
    Format::new(
        "resend-key",
        "Resend API key",
        &[prefix(&["re_"], &[exactly(8, ALNUM), Text("_"), exactly(24, ALNUM)])],
    ),
    Format::new(
        "sendgrid-key",
        "SendGrid API key",
        &[prefix(&["SG."], &[between(20, 24, BASE64_URL), Text("."), between(39, 50, BASE64_URL)])],
    ),
    Format::new(
        "slack-app-token",
        "Slack app-level token",
        &[prefix(
            &["xapp-"],
            &[
                exactly(1, DIGITS),
                Text("-"),
                between(9, 13, UPPER_ALNUM),
                Text("-"),
                between(10, 14, DIGITS),
                Text("-"),
                exactly(64, ALNUM),
            ],
        )],
    ),
    Format::new(
        "slack-bot-token",
        "Slack bot token",
        &[
            prefix(
                &["xoxb-"],
                &[between(8, 14, DIGITS), Text("-"), between(8, 14, DIGITS), Text("-"), between(24, 34, ALNUM)],
            ),
            prefix(&["xoxb-"], &[between(8, 14, DIGITS), Text("-"), between(18, 26, ALNUM)]),
        ],
    ),
    Format::new(
        "slack-rotating-token",
        "Slack expiring or refresh token",
        &[prefix(&["xoxe-", "xoxe.xoxp-", "xoxe.xoxb-"], &[exactly(1, DIGITS), Text("-"), between(100, 300, ALNUM)])],
    ),
    Format::new(
        "slack-session-token",
        "Slack session token",
        &[
            prefix(
                &["xoxc-", "xoxs-"],
                &[
                    between(8, 15, DIGITS),
                    Text("-"),
                    between(8, 15, DIGITS),
                    Text("-"),
                    between(8, 15, DIGITS),
                    Text("-"),
                    between(10, 64, HEX),
                ],
            ),
            prefix(&["xoxd-"], &[between(80, 400, BASE64.and("%="))]),
        ],
    ),
    Format::new(
        "slack-signing-secret",
        "Slack signing or client secret",
        &[named(&["slack"], &["secret"], &[exactly(32, HEX)])],
    ),
    Format::new(
        "slack-user-token",
        "Slack user token",
        &[prefix(
            &["xoxp-"],
            &[
                between(8, 14, DIGITS),
                Text("-"),
                between(8, 14, DIGITS),
                Text("-"),
                between(8, 14, DIGITS),
                Text("-"),
                between(24, 64, ALNUM),
            ],
        )],
    ),
    Format::new(
        "slack-webhook",
        "Slack webhook URL",
        &[
            prefix(
                &["hooks.slack.com"],
                &[
                    Text("/services/T"),
                    between(8, 12, UPPER_ALNUM),
                    Text("/B"),
                    between(8, 12, UPPER_ALNUM),
                    Text("/"),
                    between(23, 25, ALNUM),
                ],
            ),
            prefix(
                &["hooks.slack.com"],
                &[
                    Text("/triggers/"),
                    between(9, 13, UPPER_ALNUM),
                    Text("/"),
                    between(10, 16, DIGITS),
                    Text("/"),
                    exactly(32, HEX),
                ],
            ),
            prefix(
                &["hooks.slack.com"],
                &[
                    Text("/workflows/"),
                    between(9, 13, UPPER_ALNUM),
                    Text("/"),
                    between(9, 13, UPPER_ALNUM),
                    Text("/"),
                    between(15, 20, DIGITS),
                    Text("/"),
                    between(23, 25, ALNUM),
                ],
            ),
        ],
    )
    .severity(Medium),
    Format::new("sparkpost-key", "SparkPost API key", &[named(&["sparkpost"], SECRET, &[exactly(40, HEX)])]),
    Format::new(
        "teams-webhook",
        "Microsoft Teams webhook URL",
        &[prefix(
            &["webhook.office.com"],
            &[
                Text("/webhookb2/"),
                Uuid,
                Text("@"),
                Uuid,
                Text("/IncomingWebhook/"),
                exactly(32, HEX),
                Text("/"),
                between(36, 100, BASE64_URL.and("/")),
            ],
        )],
    )
    .severity(Medium),
    Format::new(
        "telegram-token",
        "Telegram bot token",
        &[infix(between(8, 12, DIGITS), &[":AA"], &[between(32, 34, BASE64_URL)])],
    ),
    Format::new("telnyx-key", "Telnyx API key", &[named(&["telnyx"], SECRET, &[Text("KEY"), exactly(55, BASE64_URL)])]),
    Format::new(
        "twilio-api-key",
        "Twilio API key SID",
        &[named(&["twilio"], SECRET, &[Text("SK"), exactly(32, HEX.and("ABCDEF"))])],
    )
    .severity(Medium),
    Format::new(
        "twilio-token",
        "Twilio auth token or API secret",
        &[named(&["twilio"], &["token", "secret"], &[exactly(32, ALNUM)])],
    ),
    Format::new(
        "vonage-secret",
        "Vonage API secret",
        &[named(&["vonage", "nexmo"], &["secret"], &[exactly(16, ALNUM)])],
    ),
];
