//! Reads the expressions of a workflow, and says which contexts can become their value.
//!
//! ```text
//! contains(a.b, 'x') && format('{0}', c['D']) || e.*.f    has the values of c.d and e.*.f
//! ```

use std::ops::Range;

/// Bounds parentheses, calls and negations inside each other.
const MAX_DEPTH: usize = 64;

/// Bounds the path that a `Member` adds to each of its values.
const MAX_PATH_LEN: usize = 128;

/// Names and literals are in lower case, since GitHub compares them so.
#[derive(Debug)]
pub enum Expression {
    Literal(String),
    /// Such as `github.event.commits.*.message`. An index that is not a string is `*`.
    Reference(String),
    Call(String, Vec<Expression>),
    /// A property of a call's result, or of something in parentheses.
    Member(Box<Expression>, String),
    Not(Box<Expression>),
    Equal(Vec<Expression>),
    Ordered(Vec<Expression>),
    And(Vec<Expression>),
    Or(Vec<Expression>),
}

/// The bytes of each `${{ ... }}` in a text.
pub fn embedded(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut from) = (Vec::new(), 0);
    while let Some(start) = text[from..].find("${{").map(|at| from + at) {
        let mut is_quoted = false;
        let closes = |pair: &[u8]| {
            is_quoted ^= pair[0] == b'\'';
            !is_quoted && pair == b"}}"
        };
        let Some(length) = text.as_bytes()[start..].windows(2).position(closes) else { break };
        from = start + length + 2;
        found.push(start..from);
    }
    found
}

/// Whether a condition has text beside a `${{ ... }}`, which makes it a string, and so true.
pub fn is_template(condition: &str) -> bool {
    let (condition, parts) = (condition.trim(), embedded(condition.trim()));
    parts.first().is_some_and(|first| first.len() < condition.len())
}

impl Expression {
    /// Reads one expression, with or without its `${{ }}`. `None` if it is malformed or nests too deeply.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        let rest = text.strip_prefix("${{").and_then(|rest| rest.strip_suffix("}}")).unwrap_or(&text);
        let mut parser = Parser { rest };
        parser.or(0).filter(|_| parser.rest.trim().is_empty())
    }

    /// The references whose text can be part of the result. A comparison gives only a boolean.
    pub fn values(&self) -> Vec<String> {
        match self {
            Self::Reference(path) => vec![path.clone()],
            Self::Member(owner, path) => {
                owner.values().iter().map(|owner| format!("{owner}{path:.MAX_PATH_LEN$}")).collect()
            }
            // An earlier operand is the result only if it is empty.
            Self::And(operands) => operands.last().map(Self::values).unwrap_or_default(),
            Self::Or(operands) => operands.iter().flat_map(Self::values).collect(),
            Self::Call(name, arguments) if ["format", "join", "tojson", "fromjson", "case"].contains(&&**name) => {
                let is_test = |at: usize| name == "case" && at.is_multiple_of(2) && at + 1 < arguments.len();
                arguments.iter().enumerate().filter(|(at, _)| !is_test(*at)).flat_map(|(_, it)| it.values()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// This expression and all inside it.
    pub fn parts(&self) -> Vec<&Self> {
        let (mut found, mut pending) = (Vec::new(), vec![self]);
        while let Some(part) = pending.pop() {
            found.push(part);
            match part {
                Self::Literal(_) | Self::Reference(_) => {}
                Self::Member(inner, _) | Self::Not(inner) => pending.push(inner),
                Self::Call(_, all) | Self::Equal(all) | Self::Ordered(all) | Self::And(all) | Self::Or(all) => {
                    pending.extend(all.iter().rev());
                }
            }
        }
        found
    }

    pub fn references(&self) -> Vec<&str> {
        self.parts()
            .into_iter()
            .filter_map(|it| if let Self::Reference(path) = it { Some(&**path) } else { None })
            .collect()
    }

    pub fn literals(&self) -> Vec<&str> {
        self.parts()
            .into_iter()
            .filter_map(|it| if let Self::Literal(text) = it { Some(&**text) } else { None })
            .collect()
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn or(&mut self, depth: usize) -> Option<Expression> {
        self.chain("||", Expression::Or, |parser| {
            parser.chain("&&", Expression::And, |parser| parser.comparison(depth))
        })
    }

    fn chain(
        &mut self,
        operator: &str,
        join: fn(Vec<Expression>) -> Expression,
        operand: impl Fn(&mut Self) -> Option<Expression>,
    ) -> Option<Expression> {
        let mut operands = vec![operand(self)?];
        while self.eat(operator) {
            operands.push(operand(self)?);
        }
        if operands.len() == 1 { operands.pop() } else { Some(join(operands)) }
    }

    fn comparison(&mut self, mut depth: usize) -> Option<Expression> {
        let mut left = self.operand(depth)?;
        while let Some(operator) = ["==", "!=", "<=", ">=", "<", ">"].into_iter().find(|it| self.eat(it)) {
            depth += 1;
            let operands = vec![left, self.operand(depth)?];
            left = match operator {
                "==" => Expression::Equal(operands),
                "!=" => Expression::Not(Box::new(Expression::Equal(operands))),
                _ => Expression::Ordered(operands),
            };
        }
        Some(left)
    }

    fn operand(&mut self, depth: usize) -> Option<Expression> {
        if depth > MAX_DEPTH {
            return None;
        }
        if self.eat("!") {
            return Some(Expression::Not(Box::new(self.operand(depth + 1)?)));
        }
        if self.eat("'") {
            return self.string().map(Expression::Literal);
        }
        let owner = if self.eat("(") {
            self.or(depth + 1).filter(|_| self.eat(")"))?
        } else if self.rest.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
            return Some(Expression::Literal(self.name(".+")?.to_owned()));
        } else {
            match self.name("")?.to_owned() {
                name if self.eat("(") => Expression::Call(name, self.arguments(depth + 1)?),
                name if ["true", "false", "null"].contains(&&*name) => Expression::Literal(name),
                name => return Some(Expression::Reference(name + &self.properties(depth)?)),
            }
        };
        let path = self.properties(depth)?;
        Some(if path.is_empty() { owner } else { Expression::Member(Box::new(owner), path) })
    }

    fn arguments(&mut self, depth: usize) -> Option<Vec<Expression>> {
        let mut arguments = Vec::new();
        while !self.eat(")") {
            arguments.push(self.or(depth)?);
            self.eat(",");
        }
        Some(arguments)
    }

    fn properties(&mut self, depth: usize) -> Option<String> {
        let mut path = String::new();
        loop {
            if self.eat(".") {
                path.extend([".", self.name("*")?]);
            } else if self.eat("[") {
                let index = if self.eat("*") { None } else { Some(self.or(depth + 1)?) };
                match index {
                    Some(Expression::Literal(key)) if key.parse::<u64>().is_err() => path.extend([".", &key]),
                    _ => path += ".*",
                }
                self.eat("]").then_some(())?;
            } else {
                return Some(path);
            }
        }
    }

    fn string(&mut self) -> Option<String> {
        let mut text = String::new();
        loop {
            let (part, rest) = self.rest.split_once('\'')?;
            text += part;
            self.rest = rest.strip_prefix('\'').unwrap_or(rest);
            if !rest.starts_with('\'') {
                return Some(text);
            }
            text.push('\'');
        }
    }

    fn name(&mut self, also: &str) -> Option<&'a str> {
        let rest = self.rest.trim_start();
        self.rest = rest.trim_start_matches(|c: char| c.is_alphanumeric() || "_-".contains(c) || also.contains(c));
        Some(&rest[..rest.len() - self.rest.len()]).filter(|name| !name.is_empty())
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }
}
