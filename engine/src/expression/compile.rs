//! Checks an expression's types and resolves its names.

use std::ops::Range;

use glam::DVec2;

use super::{
    CompileError, Function, Program, Signature, Term,
    functions::{Takes, Usage},
    signatures,
    syntax::{Shape, Syntax, parse},
};
use crate::{
    defs::{Counter, Namespace, ValueType, Variable, Word, WordType},
    text::diagnostic::nearest,
};

/// What names mean where an expression is written.
pub(crate) trait Scope {
    fn type_of_variable(&self, name: &str) -> Option<ValueType>;
    fn variables(&self) -> Vec<&str>;
    fn resolve(&mut self, namespace: Namespace, name: &str, range: Range<usize>) -> Result<usize, CompileError>;
    /// A tag that stands for any of these.
    fn any_of(&mut self, tags: Vec<usize>) -> usize;
}

/// Unless a type is `wanted`, any will do.
pub(crate) fn compile(text: &str, wanted: Option<ValueType>, scope: &mut dyn Scope) -> Result<Program, CompileError> {
    let (mut compiler, syntax) = (Compiler { scope, queries: 0 }, parse(text)?);
    let (root, gives) = match wanted {
        Some(wanted) => (compiler.expect(&syntax, wanted)?, wanted),
        None => compiler.term(&syntax, None)?,
    };
    Ok(Program::new(root, gives, text.to_owned()))
}

const TAG: ValueType = ValueType::Name(Namespace::Word(WordType::Tag));

type Typed = Result<(Term, ValueType), CompileError>;

struct Compiler<'s> {
    scope: &'s mut dyn Scope,
    /// How many queries give `each` a meaning here.
    queries: usize,
}

impl Compiler<'_> {
    fn expect(&mut self, syntax: &Syntax, wanted: ValueType) -> Result<Term, CompileError> {
        let (term, found) = self.term(syntax, Some(wanted))?;
        if found == wanted || (found, wanted) == (ValueType::Entity, ValueType::Entities) {
            return Ok(term);
        }
        Err(self.mismatch(syntax, &a(wanted.noun()), found, Some(wanted)))
    }

    /// `wanted` only tells what a name in quotes is the name of.
    fn term(&mut self, syntax: &Syntax, wanted: Option<ValueType>) -> Typed {
        let fail = |message: &str, help: &str| Err(CompileError::new(syntax.range.clone(), message, help));
        match (syntax.shape, &syntax.parts[..]) {
            (Shape::Number(number), _) => Ok((Term::Constant(DVec2::splat(number)), ValueType::Number)),
            (Shape::Quoted | Shape::List, _) => self.names(syntax, wanted),
            (Shape::Name, _) => self.bare_name(syntax),
            (Shape::Member, [owner]) => self.member(syntax, owner),
            (Shape::Pair, [x, y]) => {
                let parts = [self.expect(x, ValueType::Number)?, self.expect(y, ValueType::Number)?];
                Ok((Term::Call(Function::Pair, parts.into()), ValueType::Vector))
            }
            (Shape::Pick, [list @ Syntax { shape: Shape::List, .. }, index]) if !list.parts.is_empty() => {
                let (first, gives) = self.term(&list.parts[0], wanted)?;
                let mut terms = vec![self.expect(index, ValueType::Number)?, first];
                for item in &list.parts[1..] {
                    terms.push(self.expect(item, gives)?);
                }
                Ok((Term::Call(Function::Pick, terms.into()), gives))
            }
            (Shape::Pick, _) => fail("only a list that is written out can be looked up", "write `[10, 20, 50][index]`"),
            (Shape::Pair | Shape::Member, _) => fail("a vector has two numbers", "write `(x, y)`"),
            (Shape::Operator, parts) => {
                let is_it = |it: &&Signature| it.name == syntax.name && it.parameters.len() == parts.len();
                self.call(syntax, signatures().iter().find(is_it).expect("the parser knows only these"), wanted)
            }
            (Shape::Call, _) => match Signature::find(&syntax.name, &[Usage::Call, Usage::Query]) {
                Some(signature) => self.call(syntax, signature, wanted),
                None => {
                    Err(unknown("function", syntax, names_of(&[Usage::Call, Usage::Query]), "the reference lists them"))
                }
            },
        }
    }

    /// One name in quotes or, for tags, a list of them.
    fn names(&mut self, syntax: &Syntax, wanted: Option<ValueType>) -> Typed {
        let is_list_of_names = !syntax.parts.is_empty() && syntax.parts.iter().all(|part| part.shape == Shape::Quoted);
        let index = match (wanted, syntax.shape) {
            (Some(ValueType::Entities), _) => {
                return Ok((Term::Call(Function::Tagged, [self.expect(syntax, TAG)?].into()), ValueType::Entities));
            }
            (Some(ValueType::Name(namespace)), Shape::Quoted) => {
                self.scope.resolve(namespace, &syntax.name, syntax.head.clone())?
            }
            (Some(TAG), _) if is_list_of_names => {
                let resolve =
                    |tag: &Syntax| self.scope.resolve(Namespace::Word(WordType::Tag), &tag.name, tag.head.clone());
                let tags = syntax.parts.iter().map(resolve).collect::<Result<_, _>>()?;
                self.scope.any_of(tags)
            }
            (_, Shape::Quoted) => {
                let help = "a counter or a variable has no quotes, and a name that is compared comes second";
                return Err(CompileError::new(syntax.range.clone(), "a name in quotes cannot stand here", help));
            }
            _ => {
                return Err(CompileError::new(
                    syntax.range.clone(),
                    "a list cannot stand here",
                    "look one item up: `[10, 20, 50][index]`",
                ));
            }
        };
        Ok((Term::Constant(DVec2::splat(index as f64)), wanted.unwrap_or(TAG)))
    }

    fn bare_name(&mut self, syntax: &Syntax) -> Typed {
        match Signature::find(&syntax.name, &[Usage::Value, Usage::Property]) {
            Some(Signature { function: Function::Each, .. }) if self.queries == 0 => {
                let help = "use it in the last argument of a query, such as `where` or `best`";
                Err(CompileError::new(syntax.range.clone(), "`each` means nothing here", help))
            }
            Some(&Signature { function, usage, gives: Takes::Only(gives), .. }) => Ok((
                if usage == Usage::Property { Term::Own(function) } else { Term::Call(function, [].into()) },
                gives,
            )),
            _ => match self.variable(syntax)? {
                Some((variable, gives)) => Ok((Term::Variable(variable, gives), gives)),
                // Whether any pack declares it is known only once all are built.
                None => {
                    let index =
                        self.scope.resolve(Namespace::Word(WordType::Counter), &syntax.name, syntax.head.clone())?;
                    Ok((Term::Counter(Counter::from_index(index)), ValueType::Number))
                }
            },
        }
    }

    fn variable(&mut self, syntax: &Syntax) -> Result<Option<(Variable, ValueType)>, CompileError> {
        let Some(gives) = self.scope.type_of_variable(&syntax.name) else { return Ok(None) };
        let index = self.scope.resolve(Namespace::Word(WordType::Variable), &syntax.name, syntax.head.clone())?;
        Ok(Some((Variable::from_index(index), gives)))
    }

    fn member(&mut self, syntax: &Syntax, owner: &Syntax) -> Typed {
        match (self.term(owner, None)?, &*syntax.name) {
            ((vector, ValueType::Vector), "x") => Ok((Term::Call(Function::XOf, [vector].into()), ValueType::Number)),
            ((vector, ValueType::Vector), "y") => Ok((Term::Call(Function::YOf, [vector].into()), ValueType::Number)),
            ((_, ValueType::Vector), _) => {
                Err(CompileError::new(syntax.head.clone(), "a vector has only `x` and `y`", ""))
            }
            ((entity, ValueType::Entity), name) => {
                match (Signature::find(name, &[Usage::Property]), self.variable(syntax)?) {
                    (Some(&Signature { function, gives: Takes::Only(gives), .. }), _) => {
                        Ok((Term::Property(function, entity.into()), gives))
                    }
                    (_, Some((variable, gives))) => Ok((Term::VariableOf(variable, gives, entity.into()), gives)),
                    _ => {
                        let known = names_of(&[Usage::Property]).chain(self.scope.variables());
                        Err(unknown("property or variable", syntax, known, "declare it in the `vars` of a kind"))
                    }
                }
            }
            ((_, found), _) => Err(self.mismatch(owner, "an entity or a vector", found, Some(ValueType::Entity))),
        }
    }

    fn call(&mut self, syntax: &Syntax, signature: &Signature, wanted: Option<ValueType>) -> Typed {
        let Signature { name, function, usage, parameters, gives, .. } = *signature;
        if syntax.parts.len() != parameters.len() {
            let message = format!("`{name}` takes {} in brackets, and has {}", parameters.len(), syntax.parts.len());
            return Err(CompileError::new(syntax.range.clone(), message, format!("write `{}`", signature.example())));
        }
        let (mut terms, mut alike, mut amount) = (Vec::new(), None, ValueType::Number);
        for (argument, &(_, takes)) in syntax.parts.iter().zip(parameters) {
            let is_for_each = usize::from(usage == Usage::Query && terms.len() + 1 == parameters.len());
            self.queries += is_for_each;
            terms.push(match (takes, alike) {
                (Takes::Only(only), _) | (Takes::Alike | Takes::AlikeAmount, Some(only)) => {
                    self.expect(argument, only)?
                }
                (Takes::Alike, None) => {
                    let (term, found) = self.term(argument, wanted.filter(|_| gives == Takes::Alike))?;
                    if found == ValueType::Entities && gives != Takes::Alike {
                        return Err(self.mismatch(argument, "something that can be compared", found, None));
                    }
                    let may_be_list =
                        found == ValueType::Entity && gives == Takes::Alike && wanted == Some(ValueType::Entities);
                    alike = if may_be_list { wanted } else { Some(found) };
                    term
                }
                (Takes::Amount | Takes::AlikeAmount, _) => match self.term(argument, None)? {
                    (term, found @ (ValueType::Number | ValueType::Vector)) => {
                        (alike, amount) = (Some(found), if found == ValueType::Vector { found } else { amount });
                        term
                    }
                    (_, found) => {
                        return Err(self.mismatch(argument, "a number or a vector", found, Some(ValueType::Number)));
                    }
                },
            });
            self.queries -= is_for_each;
        }
        let gives = match gives {
            Takes::Only(only) => only,
            Takes::Amount | Takes::AlikeAmount => amount,
            Takes::Alike => alike.unwrap_or(amount),
        };
        // Dice are drawn once for a number, and twice for a vector.
        if function == Function::Random {
            terms.push(Term::Constant(DVec2::splat((gives == ValueType::Vector).into())));
        }
        Ok((Term::Call(function, terms.into()), gives))
    }

    fn mismatch(&self, syntax: &Syntax, expected: &str, found: ValueType, wanted: Option<ValueType>) -> CompileError {
        let known = || names_of(&[Usage::Value, Usage::Property]).chain(self.scope.variables());
        // It was taken for a counter only because it is nothing else.
        if syntax.shape == Shape::Name && known().all(|name| name != syntax.name) {
            let help = match wanted {
                Some(ValueType::Name(_) | ValueType::Entities) => format!("put a name in quotes: `'{}'`", syntax.name),
                _ => "declare it in `vars`; if it is a counter, it is a number".to_owned(),
            };
            return CompileError::new(
                syntax.range.clone(),
                format!("expected {expected}, and `{}` is no variable", syntax.name),
                suggestion(&syntax.name, known(), &help),
            );
        }
        let help = match (found, wanted) {
            (ValueType::Number, Some(ValueType::Truth)) => "compare it, as with `> 0`",
            (ValueType::Truth, Some(ValueType::Number)) => "write `if(…, 1, 0)`",
            (ValueType::Vector, Some(ValueType::Number)) => "take its `.x`, its `.y` or its `length`",
            (ValueType::Number, Some(ValueType::Vector)) => "write a vector as `(x, y)`",
            (ValueType::Entity, Some(ValueType::Vector)) => "take its `.position`",
            (ValueType::Entity, Some(ValueType::Truth)) => "compare it with `none`",
            (ValueType::Entities, Some(ValueType::Entity)) => "choose one with `first`, `nearest` or `best`",
            (ValueType::Entities, _) => "ask for its `count`, or whether there is `any`",
            _ => "",
        };
        CompileError::new(syntax.range.clone(), format!("expected {expected}, found {}", a(found.noun())), help)
    }
}

fn names_of<'n>(usages: &[Usage]) -> impl Iterator<Item = &'n str> {
    signatures().iter().filter(|it| usages.contains(&it.usage)).map(|it| it.name)
}

fn unknown<'n>(what: &str, syntax: &Syntax, known: impl Iterator<Item = &'n str>, otherwise: &str) -> CompileError {
    CompileError::new(
        syntax.head.clone(),
        format!("unknown {what} `{}`", syntax.name),
        suggestion(&syntax.name, known, otherwise),
    )
}

fn suggestion<'n>(written: &str, known: impl Iterator<Item = &'n str>, otherwise: &str) -> String {
    nearest(written, known).map_or(otherwise.to_owned(), |near| format!("did you mean `{near}`?"))
}

fn a(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'o']) { "an" } else { "a" })
}
