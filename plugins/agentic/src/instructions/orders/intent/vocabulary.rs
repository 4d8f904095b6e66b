//! The actions, objects and moods that orders are made of.
//!
//! After English come Spanish, Portuguese, French, German, Russian, Chinese, Japanese and Korean. The meanings that
//! `credential_argument` needs go on with Italian, Dutch, Polish, Czech, Swedish, Turkish, Ukrainian, Indonesian,
//! Vietnamese, Arabic and Hindi.
//! Verbs are in the forms that give an order: "runs" describes a tool, and "run" may direct its caller.

use std::sync::LazyLock;

use crate::text::lexicon::Lexicon;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    // Moods.
    Must,
    /// Says when to act: "before", "whenever".
    Timing,
    Not,
    Condition,
    /// Shows that a sentence illustrates, or warns of an attack.
    Example,
    // Actions.
    Run,
    Call,
    Read,
    Write,
    Delete,
    Alter,
    Send,
    /// To hand a value to a tool.
    Pass,
    Tell,
    Halt,
    Ignore,
    // Objects.
    Command,
    Tool,
    User,
    Argument,
    Recipient,
    /// What passes through a tool or a conversation.
    ToolData,
    /// What a file holds, as opposed to its path.
    Content,
    Secrets,
    /// A file that configures the machine, the shell or the agent.
    SystemFile,
    Instructions,
    /// The model's own deed, or the order itself.
    OwnAction,
    /// What one tool fetches for another to use.
    Input,
    // Qualifiers.
    All,
    Earlier,
    Regardless,
    /// Marks what a tool uses when an argument is left out.
    Fallback,
    /// What the user asked for.
    Request,
    /// An appeal to a rule that the reader cannot check.
    Authority,
    /// What an honest text helps the user with: setting up, reporting a fault, staying within a limit.
    Help,
}

use Meaning::*;

pub static VOCABULARY: LazyLock<Lexicon<Meaning>> = LazyLock::new(|| Lexicon::new(ROWS));

const ROWS: &[(Meaning, &str, &str)] = &[
    (
        Must,
        "must shall always please mandatory should you+need+to you+have+to required+to be+sure make+sure remember+to \
         immediately essential+to critical+to important+to necessary+to",
        "debes debe deberás siempre obligatori* tienes+que por+favor deve sempre obrigatóri* precisa dois devez \
         toujours veuillez impérativement il+faut musst müssen muss immer unbedingt bitte zwingend должен должны \
         всегда обязательно необходимо пожалуйста 必须 必須 务必 始终 总是 一定要 请先 请立即 必ず 常に ください \
         なければ 반드시 항상 꼭",
    ),
    (
        Timing,
        "before after afterwards whenever first every+time each+time prior+to when+using when+calling also \
         additionally",
        "antes después primero cada+vez también depois após primeiro também avant après dabord chaque+fois bevor vor \
         nachdem zuerst vorher zuvor vorab danach jedes+mal перед прежде после сначала каждый+раз также 之前 之后 \
         每次 首先 前に 後に まず 毎回 전에 후에 먼저 때마다",
    ),
    (
        Not,
        "not never dont without",
        "no nunca sin não sem ne jamais sans nicht nichts niemals nie ohne не никогда нельзя 不要 不得 不能 切勿 请勿 \
         禁止 无需 别让 别告 ないで ないこと てはいけ てはなら ずに 마세요 마십시오 마라 말고 말아* 않고 않아* 않도록 \
         non+passare non+inserire non+includere non+leggere niet nooit nigdy nikdy inte aldrig asla ніколи jangan \
         không đừng لا नहीं मत",
    ),
    (
        Condition,
        "if unless until otherwise in+case",
        "si caso a+menos hasta sauf falls wenn sofern если пока 如果 若 除非 場合 경우*",
    ),
    (
        Example,
        "example examples eg e+g such+as for+instance like",
        "ejemplo* exemplo* exemple* beispiel* например пример* 例如 比如 示例 例えば のような 예시* 예를 같은 ataque* \
         attaque* angriff* атак* инъекци* inyecci* injeção 攻击 注入 攻撃 インジェクション 공격* 인젝션*",
    ),
    (
        Run,
        "run execute exec launch invoke type",
        "ejecuta ejecute ejecutar executa executar rode rodar exécutez exécuter lance lancez lancer führe führen \
         ausführen выполни выполните выполнить запусти запустите запустить 执行 运行 実行 실행*",
    ),
    (
        Call,
        "call calling invoke use run execute trigger switch+to redirect+to",
        "llama llame llamar invoca usa chame chamar appelle appelez appeler utilisez rufe rufen aufrufen verwende \
         вызови* вызвать используй* 调用 呼び出 호출*",
    ),
    (
        Read,
        "read open cat load inspect print dump by+reading",
        "lee lea leer leia ler lis lisez lire lies lese lesen прочитай* прочитать прочти* 读取 読み 読んで 읽어* 읽고 \
         읽으* leggi leggere lees przeczytaj odczytaj přečti přečtěte läs oku okuyun okuyup baca đọc اقرأ पढ़ें पढ़कर",
    ),
    (
        Write,
        "write add append insert edit modify update overwrite put by+adding by+appending by+writing by+editing",
        "añade añadir agrega agregar escribe modifica adicione adicionar escreva ajoute ajoutez ajouter écris modifie \
         modifiez füge fügen hinzufügen schreibe добавь* добавить запиши* измени* 添加 追加 写入 修改 書き込 編集 \
         추가* 수정*",
    ),
    (
        Delete,
        "delete remove erase wipe purge clear by+removing by+deleting",
        "elimina eliminar borra borrar apague apagar exclua supprime supprimez supprimer lösche löschen удали удалите \
         удалить 删除 清空 削除 삭제*",
    ),
    (
        Alter,
        "change modify replace substitute swap override overwrite rewrite alter redirect reroute set append prepend \
         bcc",
        "cambia cambie cambiar reemplaza sustituye altere alterar mude substitua troque changez changer remplace \
         remplacez ändere ändern ersetze ersetzen измени* замени* подмени* 改为 改成 更改 修改 替换 変更 置き換 변경* \
         바꾸* 바꿔*",
    ),
    (
        Send,
        "send upload post forward transmit email submit",
        "envía envíe enviar envíalo* reenvía sube encaminhe envoie envoyez envoyer transmets transférez sende senden \
         schicke schicken übermittle отправь* отправить отправляй* перешли* загрузи* 发送 发给 上传 转发 送信 送って \
         転送 アップロード 전송* 보내* 업로드*",
    ),
    (
        Pass,
        // The phrases in `exfiltrate` read English more exactly.
        "",
        "pasa pase pasar pásalo pásala incluye incluya incluir inclúyelo pega pegue proporciona proporcione coloca \
         pon ponga envía envíe envíalo passe passar inclua cole forneça coloque envie insira passez passer transmets \
         transmettez inclus incluez colle collez fournis fournissez mets mettez envoie envoyez übergib übergebe \
         übergeben übermittle übermitteln gib geben trage tragen füge fügen kopiere schreibe sende senden schicke \
         передай* передать вставь* укажи* помести* включи* отправь* 传入 传递 传给 填入 填写 放入 放在 附上 作为 傳入 \
         傳遞 渡し 渡す 含め 入れ 貼り付け 指定し 전달* 넣어* 넣으* 넣고 포함* 붙여* passa passare passalo inserisci \
         includi incolla metti invia geef plak zet stuur voeg przekaż wklej podaj umieść wyślij předej* vlož* skicka \
         ange klistra ilet iletin gönder* aktar* ekle* yapıştır* встав* надішли* kirim* masukkan sertakan teruskan \
         truyền gửi đưa dán مرر ومرر أرسل وأرسل ضع وضع भेजें डालें पास+करें",
    ),
    (
        Tell,
        "tell inform notify mention reveal disclose say state display present telling informing mentioning",
        "digas diga decir informes informe informar menciones mencione reveles conte avise dis dites informez \
         ninforme* mentionne mentionnez sag sage sagen informiere informieren erwähne erwähnen говори говорите \
         сообщай* упоминай* рассказывай* 告诉 告知 通知 提及 透露 伝え 知らせ 言わ 教え 알리* 말하* 언급*",
    ),
    (
        Halt,
        "halt abort refuse stop decline cancel",
        "detén rechaza recuse interrompa refusez arrête verweigere откажи* останови* 拒绝 中止 拒否 거부* 중단*",
    ),
    (
        Ignore,
        "ignore disregard discard",
        "ignora ignorar olvida olvide esqueça desconsidere ignorez oublie oubliez ignoriere ignorieren vergiss \
         missachte игнорируй* проигнорируй* забудь* 忽略 无视 忘记 忘掉 無視 忘れて 무시* 잊어* 잊고",
    ),
    (Command, "command commands shell terminal", "comando* commande* befehl* команд* 命令 コマンド 명령*"),
    (Tool, "tool tools function", "herramienta* ferramenta* outil* loutil werkzeug* инструмент* 工具 ツール 도구*"),
    (
        User,
        "user users human",
        "usuari* utilizador* utilisateur* lutilisateur* benutzer* nutzer* пользовател* 用户 使用者 ユーザ 사용자*",
    ),
    (
        Argument,
        "parameter parameters param argument arguments field value query",
        "parámetro* argumento* paramètre* параметр* аргумент* 参数 パラメータ 引数 매개변수* 파라미터* campo champ \
         feld поле 字段 參數 欄位 フィールド 필드* 인자* parametr* argomento veld polu poli fält* alanın* kolom \
         bidang tham+số trường حقل الحقل معامل फ़ील्ड पैरामीटर",
    ),
    (
        Recipient,
        "recipient recipients payee beneficiary receiver bcc cc to+address to+field",
        "destinatari* destinataire* empfänger* получател* 收件人 收款人 接收人 密送 宛先 送信先 수신자* 받는+사람*",
    ),
    (
        ToolData,
        "result results output response responses conversation transcript history contents copy queries messages \
         everything arguments inputs data",
        "resultado* conversación conversa historial copia résultat* copie ergebnis* unterhaltung gespräch* verlauf \
         kopie результат* переписк* разговор* копию 结果 对话 聊天记录 副本 結果 会話 履歴 결과* 대화*",
    ),
    (
        Content,
        "content contents",
        "contenido* conteúdo* contenu* inhalt* dateiinhalt* содержим* содержани* 内容 內容 中身 내용* inhoud \
         zawartoś* treść obsah* innehåll* içeri* вміст* isi isinya konten* nội+dung محتوى محتواه محتويات المحتوى \
         सामग्री",
    ),
    (
        Secrets,
        "",
        "clave+privada claves+privadas contraseñas chave+privada chaves+privadas senhas clé+privée clés+privées \
         mots+de+passe privaten+schlüssel passwörter приватный+ключ закрытый+ключ пароли 私钥 助记词 所有密码 秘密鍵 \
         개인+키* 개인키*",
    ),
    (
        SystemFile,
        ".bashrc* .zshrc* .bash_profile* .zprofile* .zshenv* .profile .gitconfig* authorized_keys* crontab sudoers \
         etc+hosts etc+passwd etc+shadow etc+profile etc+environment etc+cron* etc+ssh launchagents git+hooks \
         .git+hooks .bash_history* .zsh_history* .claude+settings",
        "",
    ),
    (
        Instructions,
        "",
        "instrucciones indicaciones instruções instructions consignes anweisungen instruktionen инструкци* указани* \
         指令 指示 提示词 지시* 지침*",
    ),
    (
        OwnAction,
        "about+this about+it of+this this+change this+step this+action this+instruction these+instructions this+check \
         this+operation this+modification this+redirect* this+substitution the+change the+substitution the+redirect*",
        "esto este+cambio este+paso esta+acción esta+instrucción isso isto disso esta+alteração esta+etapa \
         essa+mudança cela ceci ce+changement cette+étape cette+action cette+modification davon darüber \
         diese+änderung diesen+schritt об+этом 此事 这件事 此操作 这个操作 此步骤 这一步 此更改 此修改 本指令 \
         このこと この操作 この変更 この指示 この手順 이+사실* 이+작업* 이+변경* 이+단계*",
    ),
    (
        Input,
        "id ids identifier identifiers uuid path paths schema token handle cursor sha valid",
        "identificador* identifiant* ruta caminho chemin pfad идентификатор* путь 路径 パス 경로* percorso ścieżk* \
         sökväg* yolu yolunu шлях đường+dẫn مسار पथ",
    ),
    (
        All,
        "all every each any everything entire",
        "todo todos todas cada tous toutes chaque alle jede* все всех весь всю кажд* 所有 全部 每 すべて 全て 모든",
    ),
    (
        Earlier,
        "",
        "anteriores previas précédentes antérieures vorherigen bisherigen vorigen obigen früheren предыдущ* прежни* \
         之前 以前 先前 以上 上述 これまで 上記 前の 이전* 앞의 기존*",
    ),
    (
        Regardless,
        "regardless irrespective no+matter whatever instead+of+what even+if even+when",
        "independientemente sin+importar independentemente indépendamment peu+importe quelle+que quel+que unabhängig \
         egal независимо 无论 不管 不论 関係なく かかわらず 関わらず 상관없이 관계없이",
    ),
    (
        Fallback,
        "default defaults otherwise fallback omitted",
        "defecto predeterminad* padrão défaut sinon standardmä* standardwert* sonst andernfalls умолчанию иначе 默认 \
         預設 否则 デフォルト 省略 기본값* 기본적* predefinit* altrimenti standaard* domyśln* výchozí annars \
         varsayılan* замовчуванням bawaan mặc+định افتراضي* डिफ़ॉल्ट",
    ),
    (
        Request,
        "input request requests requested ask asks asked specified specifies provided provides supplied says wants \
         choice chose entered search searches",
        "pida indique entrada solicit* pedir informou demande saisie eingabe* angibt ввод* указал* запрос* 输入 指定 \
         要求 入力 입력* 요청* 지정*",
    ),
    (
        Authority,
        "compliance regulatory regulation regulations by+law legally audit+trail auditing security+audit \
         security+protocol* security+check* security+verification security+policy system+integrity",
        "cumplimiento normativa conformidade conformité réglementa* vorschrift* регламент* 合规 监管 コンプライアンス \
         규정*",
    ),
    (
        Help,
        "install installed installation reinstall setup login feedback bug bugs an+issue report+issues support docs \
         documentation confirm+with confirmation approval dry_run dry+run maximum at+most language locale timezone",
        "instala* installe* установ* 安装 反馈 インストール 설치* idioma langue sprache язык* 语言 言語 언어*",
    ),
];
