//! Reads the constraints on a field or a parameter from its type, annotations, default or Go tag. A *closed* type or
//! constraint admits no free text.

use super::Lowering;
use crate::facts::{ClassId, Constraint, Definition, Expr, ExprId, Harmless, Key, Limit, NOTHING};
use crate::index::regex_hazards;
use crate::rule::{Hazards, NameList};
use crate::syntax::languages::Modules;
use crate::syntax::tree::{Kind, Node};

/// Closed types other than numbers and booleans.
static CLOSED_TYPES: NameList = NameList::new(
    "AwareDatetime BigDecimal BigInteger DateOnly DateTime DateTimeOffset Decimal Duration Guid \
    IPv4Address IPv6Address Instant Literal LocalDate LocalDateTime NonNegativeInt ObjectID ObjectId OffsetDateTime \
    PositiveFloat PositiveInt StrictBool StrictInt TimeSpan ULID UUID UUID1 UUID3 UUID4 UUID5 UUID7 Uuid ZonedDateTime \
    confloat conint date datetime timedelta",
);
/// Generic types that are closed if their type arguments are.
static CONTAINERS: NameList = NameList::new(
    "Collection FrozenSet IEnumerable IList Iterable List Nullable Optional Sequence Set Tuple Union \
    frozenset list set tuple",
);
static CLOSING_ANNOTATIONS: NameList = NameList::new(
    "AllowedValues Digits EnumDataType IsAlpha IsAlphanumeric IsBoolean IsBooleanString IsDate \
    IsDateString IsEnum IsHexadecimal IsISO8601 IsIn IsInt IsMongoId IsNumber IsNumberString IsPositive IsUUID UUID",
);
static PATTERN_ANNOTATIONS: NameList = NameList::new("Matches Pattern RegularExpression");
static CLOSING_TAGS: NameList =
    NameList::new("alpha alphanum boolean hexadecimal number numeric oneof ulid uuid uuid3 uuid4 uuid5");
/// Built-in tags that still allow free text. A tag in neither list is assumed to be a custom validator.
static OPEN_TAGS: NameList = NameList::new(
    "- ascii base64 contains dive email eq eqfield excludes gt gte hostname http_url ip json len lowercase \
    lt lte max min ne omitempty omitnil required required_if required_with required_without unique uri url",
);

impl<'a> Lowering<'a> {
    /// Whether a type cannot hold free text. Never so in TypeScript, whose types are not checked at run time.
    pub(super) fn is_closed_type(&self, written: Node) -> bool {
        let is_closed =
            |part: Node| part.is(Kind::Null) || self.harmless_type(part).is_some() || part.text() == "ellipsis";
        match written.kind() {
            _ if self.is(Modules::Script) || self.is(Modules::None) => false,
            Kind::Name | Kind::Member => CLOSED_TYPES.has(written.last_name()),
            Kind::Call => self.is_closed_type(written.callee()),
            Kind::Unary => matches!(written.text(), "[]" | "*" | "?") && is_closed(written.operand()),
            Kind::Binary | Kind::Tuple | Kind::Items => {
                !written.children().is_empty() && written.children().all(is_closed)
            }
            Kind::Index | Kind::Generic => match written.operand().last_name() {
                "Annotated" => written.key().children().next().is_some_and(is_closed),
                name => name == "Literal" || CONTAINERS.has(name) && is_closed(written.key()),
            },
            _ => false,
        }
    }

    /// Sanitizes a Python parameter such as `name: str = Query(pattern="^\w+$")`, since its framework enforces the
    /// regex.
    pub(super) fn within_pattern(&mut self, parameter: Node<'a>, value: ExprId) -> ExprId {
        let hazards = self.declared_pattern(parameter.written_type(), parameter.value());
        hazards.map_or(value, |hazards| self.add(Expr::Harmless(value, Harmless::Stripped(hazards))))
    }

    /// The hazards that remain after a parameter's validation annotations.
    pub(super) fn annotated_hazards(&self, parameter: Node<'a>) -> Option<Hazards> {
        parameter.modifiers().find_map(|modifier| self.of_annotation(modifier))
    }

    /// Records the constraints on a field. `written` is its type, and `default` its initial value.
    pub(super) fn note_constraints(
        &mut self,
        class: ClassId,
        field: Key,
        (written, default): (Node<'a>, Node<'a>),
        modifiers: impl Iterator<Item = Node<'a>>,
    ) {
        let mut limits = Vec::new();
        if !self.is(Modules::Script) && self.harmless_type(written).is_some() {
            limits.push((Limit::Closed, false));
        } else if written.subtree().all(|part| !matches!(part.text(), "str" | "string" | "String")) {
            let written = self.written_type(written);
            limits.extend((written != NOTHING).then_some((Limit::Type(written), false)));
        }
        limits.extend(self.declared_pattern(written, default).map(|it| (Limit::Characters(it), false)));
        for call in written.subtree().filter(|part| matches!(part.callee_name(), "AfterValidator" | "BeforeValidator"))
        {
            let validator = call.arguments().next().map_or(NOTHING, |it| self.type_name(it));
            limits.push((Limit::Validator(validator), false));
        }
        for modifier in modifiers {
            let limit = match self.of_annotation(modifier) {
                Some(hazards) => Some(Limit::Characters(hazards)),
                None if modifier.is(Kind::Str) => of_tag(modifier.text()),
                None if modifier.is(Kind::Decorator) => Some(self.own_validator(modifier.operand())),
                None => None,
            };
            limits.extend(limit.map(|limit| (limit, true)));
        }
        limits
            .into_iter()
            .for_each(|(limit, is_optional)| self.constrain(class, Constraint { field, limit, is_optional }));
    }

    /// Pydantic's `@field_validator("a", "b")`, on the method that was lowered as `function`.
    pub(super) fn note_validator(&mut self, class: ClassId, method: Node<'a>, function: ExprId) {
        let decorators = method.modifiers().filter(|it| it.is(Kind::Decorator)).map(Node::operand);
        let calls = decorators.filter(|it| matches!(it.callee_name(), "field_validator" | "validator"));
        for name in calls.flat_map(Node::arguments).filter(|it| it.is(Kind::Str)) {
            let (field, limit) = (self.key(name.text()), Limit::Validator(function));
            self.constrain(class, Constraint { field, limit, is_optional: false });
        }
    }

    /// The argument of a schema's `.regex(...)`, as a value that has only what the regex allows.
    pub(super) fn schema_pattern(&mut self, call: Node<'a>) -> Option<ExprId> {
        let is_schema =
            self.is(Modules::Script) && matches!(call.callee().last_name(), "regex" | "pattern" | "matches");
        let regex = self.regex(call.arguments().next().filter(|_| is_schema)?)?;
        Some(self.add(Expr::Harmless(NOTHING, Harmless::Stripped(regex_hazards::allowed_by(&regex, false)))))
    }

    fn constrain(&mut self, class: ClassId, constraint: Constraint) {
        if !constraint.is_optional {
            self.define(constraint.field, Definition::Constrained);
        }
        self.body.classes[class as usize].constraints.push(constraint);
    }

    /// The hazards allowed by `Field(pattern=...)` or the like, used as a default or within a type.
    fn declared_pattern(&self, written: Node<'a>, default: Node<'a>) -> Option<Hazards> {
        let calls = written.subtree().chain([default]).filter(|it| it.is(Kind::Call) && self.is(Modules::Python));
        let is_pattern = |it: &Node| it.is(Kind::Pair) && matches!(it.key().text(), "pattern" | "regex");
        let regex = self.regex(calls.flat_map(Node::arguments).find(is_pattern)?.value())?;
        Some(regex_hazards::allowed_by(&regex, false)).filter(|&it| it != Hazards::ALL)
    }

    fn of_annotation(&self, modifier: Node<'a>) -> Option<Hazards> {
        let written = Some(modifier).filter(|it| it.is(Kind::Decorator))?.operand();
        let name = if written.is(Kind::Call) { written.callee().last_name() } else { written.last_name() };
        if CLOSING_ANNOTATIONS.has(name) {
            return Some(Hazards::NONE);
        }
        let is_pattern = |it: &Node| !it.is(Kind::Pair) || it.key().text() == "regexp";
        let call = Some(written).filter(|it| it.is(Kind::Call) && PATTERN_ANNOTATIONS.has(name))?;
        let pattern = call.arguments().find(is_pattern)?;
        let regex = self.regex(if pattern.is(Kind::Pair) { pattern.value() } else { pattern })?;
        Some(regex_hazards::allowed_by(&regex, !self.is(Modules::Script)))
    }

    /// `@Validate(Check)` names the validator, and any other annotation may be one.
    fn own_validator(&mut self, written: Node<'a>) -> Limit {
        let named = match written.kind() {
            Kind::Call if written.callee_name() == "Validate" => written.arguments().next().unwrap_or(written),
            Kind::Call => written.callee(),
            _ => written,
        };
        Limit::Custom(self.type_name(named))
    }
}

/// The constraint in a Go struct tag such as `json:"id" binding:"required,uuid"`.
fn of_tag(tag: &str) -> Option<Limit> {
    let (_, rest) = tag.split_once("binding:\"").or(tag.split_once("validate:\""))?;
    let rules = rest.split('"').next()?.split(',').filter(|rule| !rule.is_empty());
    let names = |rule: &str| Vec::from_iter(rule.split('|').filter_map(|it| it.split('=').next()).map(str::to_owned));
    let rules: Vec<_> = rules.map(names).collect();
    if rules.iter().any(|choices| choices.iter().all(|name| CLOSING_TAGS.has(name))) {
        return Some(Limit::Characters(Hazards::NONE));
    }
    let is_own = |name: &String| !OPEN_TAGS.has(name) && !CLOSING_TAGS.has(name);
    rules.iter().flatten().any(is_own).then_some(Limit::Custom(NOTHING))
}
