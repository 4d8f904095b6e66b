//! Reads TypeScript's types.

use oxc_ast::ast::*;
use oxc_span::{GetSpan, Span};

use super::Reader;
use crate::syntax::Checkpoint;

impl<'a> Reader<'a> {
    pub(super) fn any_type(&mut self, it: &TSType) -> &mut Self {
        let span = it.span();
        match it {
            TSType::TSAnyKeyword(_)
            | TSType::TSBigIntKeyword(_)
            | TSType::TSBooleanKeyword(_)
            | TSType::TSIntrinsicKeyword(_)
            | TSType::TSNeverKeyword(_)
            | TSType::TSNumberKeyword(_)
            | TSType::TSObjectKeyword(_)
            | TSType::TSStringKeyword(_)
            | TSType::TSSymbolKeyword(_)
            | TSType::TSUnknownKeyword(_)
            | TSType::TSVoidKeyword(_) => self.leaf("predefined_type", span),
            TSType::TSThisType(_) => self.leaf("this_type", span),
            TSType::TSNullKeyword(_) => self.literal_type("null", span),
            TSType::TSUndefinedKeyword(_) => self.literal_type("undefined", span),
            TSType::TSLiteralType(it) => match &it.literal {
                TSLiteral::BooleanLiteral(it) => self.literal_type(if it.value { "true" } else { "false" }, span),
                TSLiteral::NumericLiteral(_) | TSLiteral::BigIntLiteral(_) => self.literal_type("number", span),
                TSLiteral::StringLiteral(_) => self.literal_type("string", span),
                TSLiteral::TemplateLiteral(it) => self.template_type(span, &it.quasis, &[]),
                TSLiteral::UnaryExpression(it) => self.node("literal_type", span, |reader| _ = reader.unary(it)),
            },
            TSType::TSTemplateLiteralType(it) => self.template_type(span, &it.quasis, &it.types),
            TSType::TSTypeReference(_) if span.source_text(self.source) == "const" => self.take("const"),
            TSType::TSTypeReference(it) => self.type_reference(&it.type_name, it.type_arguments.as_deref()),
            TSType::TSParenthesizedType(it) => self.compound("parenthesized_type", span, &[&it.type_annotation]),
            TSType::TSArrayType(it) => self.compound("array_type", span, &[&it.element_type]),
            TSType::TSIndexedAccessType(it) => self.compound("lookup_type", span, &[&it.object_type, &it.index_type]),
            TSType::TSConditionalType(it) => {
                let parts = [&it.check_type, &it.extends_type, &it.true_type, &it.false_type];
                self.compound("conditional_type", span, &parts)
            }
            TSType::TSTypeOperatorType(it) => match it.operator {
                TSTypeOperatorOperator::Keyof => self.compound("index_type_query", span, &[&it.type_annotation]),
                TSTypeOperatorOperator::Readonly => self.compound("readonly_type", span, &[&it.type_annotation]),
                TSTypeOperatorOperator::Unique => self.leaf("predefined_type", span),
            },
            TSType::TSUnionType(it) => self.joined("union_type", span, &it.types),
            TSType::TSIntersectionType(it) => self.joined("intersection_type", span, &it.types),
            TSType::TSTupleType(it) => self.node("tuple_type", span, |reader| {
                it.element_types.iter().for_each(|element| _ = reader.tuple_element(element));
            }),
            TSType::TSNamedTupleMember(it) => self.named_element(span, it),
            TSType::TSInferType(it) => self.node("infer_type", span, |reader| {
                reader.leaf("type_identifier", it.type_parameter.name.span);
                it.type_parameter.constraint.iter().for_each(|constraint| _ = reader.any_type(constraint));
            }),
            TSType::TSTypeQuery(it) => self.node("type_query", span, |reader| reader.type_query(it)),
            TSType::TSImportType(it) => self.import_type(it),
            TSType::TSTypePredicate(it) => self.predicate(it),
            TSType::TSTypeLiteral(it) => self.node("object_type", span, |reader| reader.signatures(&it.members)),
            TSType::TSMappedType(it) => self.node("object_type", span, |reader| reader.mapped_signature(it)),
            TSType::TSFunctionType(it) => self.node("function_type", span, |reader| {
                reader.type_parameters(it.type_parameters.as_deref()).parameters(it.this_param.as_deref(), &it.params);
                reader.any_type(&it.return_type.type_annotation);
            }),
            TSType::TSConstructorType(it) => self.node("constructor_type", span, |reader| {
                reader.type_parameters(it.type_parameters.as_deref()).parameters(None, &it.params);
                reader.any_type(&it.return_type.type_annotation);
            }),
            TSType::JSDocNullableType(_) | TSType::JSDocNonNullableType(_) | TSType::JSDocUnknownType(_) => {
                self.decline()
            }
        }
    }

    pub(super) fn cast(&mut self, kind: &'a str, span: Span, operand: &Expression, to: &TSType) -> &mut Self {
        self.node(kind, span, |reader| _ = reader.expression(operand).any_type(to))
    }

    pub(super) fn type_assertion(&mut self, it: &TSTypeAssertion) -> &mut Self {
        self.node("type_assertion", it.span, |reader| {
            reader.enclosed("type_arguments", ["<", ">"], |reader| _ = reader.any_type(&it.type_annotation));
            reader.expression(&it.expression);
        })
    }

    pub(super) fn type_arguments(&mut self, arguments: Option<&TSTypeParameterInstantiation>) {
        if let Some(it) = arguments {
            let types = |reader: &mut Self| it.params.iter().for_each(|argument| _ = reader.any_type(argument));
            self.node("type_arguments", it.span, types).role("type_arguments");
        }
    }

    pub(super) fn type_reference(
        &mut self,
        name: &TSTypeName,
        arguments: Option<&TSTypeParameterInstantiation>,
    ) -> &mut Self {
        let checkpoint = self.open(name.span().start);
        self.type_name(name).instantiate(checkpoint, "generic_type", arguments)
    }

    /// Gives any arguments to the latest node, which starts at the checkpoint.
    fn instantiate(
        &mut self,
        checkpoint: Checkpoint,
        kind: &'a str,
        arguments: Option<&TSTypeParameterInstantiation>,
    ) -> &mut Self {
        if arguments.is_some() {
            self.role("name");
            self.type_arguments(arguments);
            self.close(checkpoint, kind);
        }
        self
    }

    fn type_name(&mut self, name: &TSTypeName) -> &mut Self {
        match name {
            TSTypeName::QualifiedName(it) => self.qualified(it),
            _ => self.leaf("type_identifier", name.span()),
        }
    }

    pub(super) fn qualified(&mut self, it: &TSQualifiedName) -> &mut Self {
        self.node("nested_identifier", it.span, |reader| {
            reader.type_name(&it.left).role("object");
            reader.leaf("property_identifier", it.right.span).role("property");
        })
    }

    /// Adds `.name` to the latest node, which starts at the checkpoint.
    pub(super) fn qualify(&mut self, checkpoint: Checkpoint, name: Span) {
        self.role("object");
        self.leaf("property_identifier", name).role("property");
        self.close(checkpoint, "nested_identifier");
    }

    fn literal_type(&mut self, kind: &'a str, span: Span) -> &mut Self {
        self.node("literal_type", span, |reader| _ = reader.leaf(kind, span))
    }

    fn compound(&mut self, kind: &'a str, span: Span, parts: &[&TSType]) -> &mut Self {
        self.node(kind, span, |reader| parts.iter().for_each(|part| _ = reader.any_type(part)))
    }

    /// The grammar nests `A | B | C` to the left, and a leading operator makes a node of its own.
    fn joined(&mut self, kind: &'a str, span: Span, parts: &[TSType]) -> &mut Self {
        let checkpoint = self.open(span.start);
        for part in parts {
            self.any_type(part);
            if part.span().start > span.start {
                self.close(checkpoint, kind);
            }
        }
        self
    }

    fn template_type(&mut self, span: Span, texts: &[TemplateElement], types: &[TSType]) -> &mut Self {
        self.node("template_literal_type", span, |reader| {
            for (index, text) in texts.iter().enumerate() {
                reader.template_text(text);
                if let Some(part) = types.get(index) {
                    reader.enclosed("template_type", ["${", "}"], |reader| _ = reader.any_type(part));
                }
            }
        })
    }

    fn tuple_element(&mut self, element: &TSTupleElement) -> &mut Self {
        match element {
            TSTupleElement::TSOptionalType(it) => self.compound("optional_type", it.span, &[&it.type_annotation]),
            TSTupleElement::TSRestType(it) => match &it.type_annotation {
                TSType::TSNamedTupleMember(named) => self.named_element(it.span, named),
                rest => self.compound("rest_type", it.span, &[rest]),
            },
            _ => self.any_type(element.to_ts_type()),
        }
    }

    /// `span` includes any `...` before the name.
    fn named_element(&mut self, span: Span, it: &TSNamedTupleMember) -> &mut Self {
        self.node(if it.optional { "optional_parameter" } else { "required_parameter" }, span, |reader| {
            let checkpoint = reader.open(span.start);
            reader.leaf("identifier", it.label.span);
            if span.start < it.label.span.start {
                reader.close(checkpoint, "rest_pattern");
            }
            reader.clause("type_annotation", ":", |reader| _ = reader.tuple_element(&it.element_type));
        })
    }

    fn type_query(&mut self, it: &TSTypeQuery) {
        let checkpoint = self.open(it.expr_name.span().start);
        match &it.expr_name {
            TSTypeQueryExprName::TSImportType(it) => self.import_type(it),
            name => self.type_name(name.to_ts_type_name()),
        };
        self.instantiate(checkpoint, "instantiation_expression", it.type_arguments.as_deref());
    }

    fn import_type(&mut self, it: &TSImportType) -> &mut Self {
        let checkpoint = self.open(it.span.start);
        self.import_call(it.span.start, |reader| {
            reader.leaf("string", it.source.span);
            it.options.iter().for_each(|options| _ = reader.object(options));
        });
        let (mut names, mut rest) = (Vec::new(), it.qualifier.as_ref());
        while let Some(TSImportTypeQualifier::QualifiedName(qualified)) = rest {
            names.push(qualified.right.span);
            rest = Some(&qualified.left);
        }
        names.extend(rest.map(GetSpan::span));
        names.into_iter().rev().for_each(|name| self.qualify(checkpoint, name));
        self.instantiate(checkpoint, "generic_type", it.type_arguments.as_deref())
    }

    fn predicate(&mut self, it: &TSTypePredicate) -> &mut Self {
        let outer = self.open(it.span.start);
        let inner = self.open(it.parameter_name.span().start);
        self.leaf("identifier", it.parameter_name.span());
        if let Some(annotation) = &it.type_annotation {
            self.any_type(&annotation.type_annotation).close(inner, "type_predicate");
        }
        if it.asserts { self.close(outer, "asserts") } else { self }
    }
}
