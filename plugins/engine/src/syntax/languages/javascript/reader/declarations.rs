//! Reads the statements that declare a name.

use oxc_ast::ast::*;
use oxc_span::{GetSpan, Span};

use super::Reader;

impl Reader<'_> {
    pub(super) fn declaration(&mut self, declaration: &Declaration) -> &mut Self {
        let span = declaration.span();
        if !declaration.declare() {
            return self.plain_declaration(declaration, span);
        }
        self.node("ambient_declaration", span, |reader| {
            if let Declaration::ClassDeclaration(class) = declaration {
                // The lowering takes the first child, so a decorator must not come before the class.
                if !class.decorators.is_empty() {
                    reader.class(class, span);
                    return;
                }
            }
            let start = reader.take("declare").next_start();
            reader.plain_declaration(declaration, Span::new(start, span.end));
        })
    }

    fn plain_declaration(&mut self, declaration: &Declaration, span: Span) -> &mut Self {
        match declaration {
            Declaration::VariableDeclaration(it) => {
                self.node("lexical_declaration", span, |reader| _ = reader.declarators(it))
            }
            Declaration::FunctionDeclaration(it) => self.function(it, span),
            Declaration::ClassDeclaration(it) => self.class(it, span),
            Declaration::TSTypeAliasDeclaration(it) => self.node("type_alias_declaration", span, |reader| {
                reader.leaf("type_identifier", it.id.span).type_parameters(it.type_parameters.as_deref());
                reader.any_type(&it.type_annotation);
            }),
            Declaration::TSInterfaceDeclaration(it) => self.interface(it, span),
            Declaration::TSEnumDeclaration(it) => self.node("enum_declaration", span, |reader| {
                reader.leaf("identifier", it.id.span).node("enum_body", it.body.span, |reader| {
                    it.body.members.iter().for_each(|member| reader.enum_member(member));
                });
            }),
            Declaration::TSExternalModuleDeclaration(it) => self.node("module", self.unterminated(span), |reader| {
                reader.leaf("string", it.id.span);
                it.body.iter().for_each(|body| _ = reader.block(body.span, &body.directives, &body.body));
            }),
            Declaration::TSNamespaceDeclaration(it) => {
                let kind = if it.kind == TSNamespaceDeclarationKind::Module { "module" } else { "internal_module" };
                self.node(kind, span, |reader| reader.namespace(it))
            }
            Declaration::TSGlobalDeclaration(it) => self.block(it.body.span, &it.body.directives, &it.body.body),
            Declaration::TSImportEqualsDeclaration(it) => self.import_alias(it),
        }
    }

    pub(super) fn declarators(&mut self, variables: &VariableDeclaration) -> &mut Self {
        for it in &variables.declarations {
            self.node("variable_declarator", it.span, |reader| {
                reader.binding(&it.id).role("name");
                reader.annotation("type", it.type_annotation.as_deref());
                reader.optional("value", it.init.as_ref());
            });
        }
        self
    }

    pub(super) fn interface(&mut self, it: &TSInterfaceDeclaration, span: Span) -> &mut Self {
        self.node("interface_declaration", span, |reader| {
            reader.leaf("type_identifier", it.id.span).type_parameters(it.type_parameters.as_deref());
            if !it.extends.is_empty() {
                reader.clause("extends_type_clause", "extends", |reader| {
                    for base in &it.extends {
                        reader.type_reference(&base.type_name, base.type_arguments.as_deref());
                    }
                });
            }
            reader.node("interface_body", it.body.span, |reader| reader.signatures(&it.body.body));
        })
    }

    fn enum_member(&mut self, member: &TSEnumMember) {
        let checkpoint = self.open(member.span.start);
        match &member.id {
            TSEnumMemberName::Identifier(it) => self.leaf("property_identifier", it.span),
            TSEnumMemberName::String(it) => self.leaf("string", it.span),
            TSEnumMemberName::ComputedString(it) => {
                self.enclosed("computed_property_name", ["[", "]"], |reader| _ = reader.leaf("string", it.span))
            }
            TSEnumMemberName::ComputedTemplateString(it) => {
                self.enclosed("computed_property_name", ["[", "]"], |reader| _ = reader.template(it))
            }
        };
        if let Some(value) = &member.initializer {
            self.expression(value).close(checkpoint, "enum_assignment");
        }
    }

    /// oxc has `namespace a.b {}` as one namespace in another.
    fn namespace(&mut self, mut it: &TSNamespaceDeclaration) {
        let name = self.open(it.id.span.start);
        self.leaf("identifier", it.id.span);
        let body = loop {
            match &it.body {
                TSNamespaceDeclarationBody::TSModuleBlock(body) => break body,
                TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => it = inner,
            }
            self.qualify(name, it.id.span);
        };
        self.block(body.span, &body.directives, &body.body);
    }
}
