//! What a call gives, and what it expects of its arguments.

use sleuth_sdk::syntax::{Term, TermId};

use super::libraries::ForeignCall;
use super::value::{Arguments, Site, Usage, Value};
use crate::{Graph, Symbol};

impl Graph {
    pub(super) fn evaluate_call(&self, site: &Site, id: TermId, call: &Term) -> Option<Value> {
        let (&callee, arguments) = call.parts.split_first()?;
        let (rules, named) = (site.file.rules, site.terms.get(callee)?);
        let usage = Usage::Call(site.terms.argument_count(id));
        let receiver = match (&*named.kind, &named.parts[..]) {
            ("member" | "path", &[receiver]) => Some(self.evaluate(site, receiver)),
            _ => None,
        };
        let function = match &receiver {
            Some(receiver) => self.member_or_extension(site, receiver, named, usage),
            None => self.evaluate_as(site, callee, usage),
        };
        let is_ours =
            |it: &Value| matches!(it, Value::Named(..) | Value::Function(..) | Value::Module(_));
        if function.alternatives().iter().any(is_ours) {
            let given: Vec<_> = arguments.iter().map(|&argument| (site, argument)).collect();
            let result = self.result(&function, &given);
            if !result.is_unknown() || !rules.lists("factories", &named.name) {
                return Some(result);
            }
        }
        let call = ForeignCall { graph: self, site, named, arguments };
        match receiver {
            _ if rules.lists("passing-functions", &named.name) => call.argument(0),
            Some(receiver) => call.of_method(&receiver, &function),
            None => call.of_function(function),
        }
    }

    /// What calling a value with these arguments gives.
    pub(super) fn result(&self, callee: &Value, given: &[(&Site, TermId)]) -> Value {
        let result = callee.map(|callee| {
            let result = match callee {
                Value::Function(site, id) => self.function_result(site, *id, given),
                Value::Named(symbol, _) if symbol.is_constructor() => {
                    self.owner(symbol).as_ref().map(Value::of)
                }
                Value::Named(symbol, _) if symbol.is_type() || symbol.kind == "variant" => {
                    Some(callee.clone())
                }
                Value::Named(symbol, arguments) => {
                    self.step(|| self.declared_result(symbol, arguments, given))
                }
                Value::Module(paths) => {
                    self.step(|| self.result(&self.default_export(paths), given))
                }
                _ => None,
            };
            result.unwrap_or(Value::Unknown)
        });
        if result.alternatives().is_empty() { Value::Unknown } else { result }
    }

    /// What calling a function, or a variable that holds one, gives. Overloads that the number of
    /// arguments does not tell apart all count.
    fn declared_result(
        &self,
        symbol: &Symbol,
        arguments: &Arguments,
        given: &[(&Site, TermId)],
    ) -> Value {
        let is_overload = |other: &Symbol| {
            other == symbol
                || other.is_function() && other.is_same_as(symbol) && other.takes(Some(given.len()))
        };
        let site = Site::of_file(&symbol.file, arguments);
        let results = symbol.file.symbols_named(&symbol.name).filter(is_overload).map(|overload| {
            let function =
                self.evaluate(&site, overload.details().map_or(0, |details| details.value));
            self.through(&function, &|function| self.result(function, given))
        });
        let result = Value::either(results);
        // A function that JavaScript calls with `new` is a type.
        let is_type = symbol.is_function()
            && symbol.name.starts_with(char::is_uppercase)
            && symbol.file.rules.has("dynamic");
        if result.is_unknown() && is_type {
            Value::Named(symbol.clone(), arguments.clone())
        } else {
            result
        }
    }

    /// A parameter whose type is a type parameter tells what that stands for in the result.
    fn function_result(&self, site: &Site, id: TermId, given: &[(&Site, TermId)]) -> Option<Value> {
        let (&result, parameters) = site.terms.parts(id, "function")?.split_first()?;
        let mut arguments = site.arguments.to_vec();
        for (&parameter, &(caller, argument)) in parameters.iter().zip(given) {
            let term = site.terms.get(parameter)?;
            if term.kind == "type-parameter" && arguments.iter().all(|(name, _)| *name != term.name)
            {
                arguments.push((term.name.clone(), self.evaluate(caller, argument)));
            }
        }
        Some(self.evaluate(&Site { arguments: arguments.into(), ..site.clone() }, result))
    }

    /// The type that a callee declares for one of its arguments.
    pub(super) fn expected_argument(
        &self,
        site: &Site,
        callee: TermId,
        position: usize,
    ) -> Option<Value> {
        let function = self.evaluate_as(site, callee, Usage::Call(None));
        if function.symbol().is_some() {
            return Some(self.parameter(&function, position));
        }
        // What is handed to a foreign collection's method is given its elements.
        let named = site.terms.get(callee)?;
        let receiver = self.evaluate(site, *site.terms.parts(callee, "member")?.first()?);
        let rules = site.file.rules;
        if rules.lists("scope-calls", &named.name) {
            return Some(Value::Tuple([receiver].into()));
        }
        let is_given_elements =
            rules.lists("visiting-calls", &named.name) || rules.lists("mapping-calls", &named.name);
        is_given_elements.then(|| Value::Tuple([self.held(site, &receiver, |held| &held.1)].into()))
    }

    /// The type of a function's parameter. A tuple stands for a list of parameters.
    pub(super) fn parameter(&self, function: &Value, position: usize) -> Value {
        self.through(function, &|function| {
            let declared = match function {
                Value::Function(site, id) => {
                    let parameter =
                        site.terms.parts(*id, "function").and_then(|parts| parts.get(position + 1));
                    parameter.map(|&parameter| self.evaluate(site, parameter))
                }
                Value::Named(symbol, arguments) => {
                    // An interface with one abstract method is the type of a lambda.
                    let is_abstract =
                        |it: &Symbol| it.is("declaration") && it.parent().as_ref() == Some(symbol);
                    let method = if symbol.is_type() {
                        symbol.file.symbols().find(is_abstract)
                    } else {
                        Some(symbol.clone())
                    };
                    method.and_then(|method| {
                        let parameter = *method.parameters()?.get(position)?;
                        Some(self.evaluate(&Site::of_file(&method.file, arguments), parameter))
                    })
                }
                Value::Tuple(parameters) => parameters.get(position).cloned(),
                // As `Consumer<T>` is, which is all that a foreign generic can be where a lambda stands.
                Value::Collection(held) if position == 0 => {
                    Some(if matches!(held.0, Value::Primitive) {
                        held.1.clone()
                    } else {
                        held.0.clone()
                    })
                }
                _ => None,
            };
            declared.unwrap_or(Value::Unknown)
        })
    }
}
