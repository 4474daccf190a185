//! Makes a script from any bytes: calls to every step, with arguments chosen by the steps' declarations.
//!
//! The fuzzer and a seeded test share it. Its values are the awkward ones of each type, and now and then of another type.

use datewright_core::run::{Mode, Need, Param, Step, Type};
use datewright_core::steps::LIBRARY;

pub const DATA: &str = "k,n,d,at,t,gap\n\
    a,1,31/01/2024,2024-03-31T01:30:00+01:00,\"1,234.50 €\",1:30\n\
    b,-2.5,29/02/2024,9999-12-31T23:59:59Z,é🙂,\n\
    a,,N/A,0001-01-01T00:00:00Z,,PT5M\n\
    ,9223372036854775807,01/01/1970,2024-10-27T02:30:00+02:00,=1+1,-3\n";

const START: &str = "- <x> = 1\n- <s> = 'é'\n- <raw> = <data> | FromCSV\n- <t> = <raw> | ParseDates ['d', 'at']\n- ";

/// The values of each type, between bars.
const WHOLE: &str = "0|1|-1|2|7|12|60|366|9999|-9999|2147483648|9223372036854775807|-9223372036854775808|'3'";
const FRACTIONS: &str =
    "0.5|-0.0|1.005|(10.0 ^ 308)|(10.0 ^ -320)|(1.0 / 3)|'1e38'|'-99999999999999999999999999999999999999'|'1e-38'";
const TEXTS: &str = "''|' '|'a'|'k'|'n'|'é🙂'|','|'\"'|\"\\n\"|'0'|'-1.5'|'true'|'N/A'|'yyyy-MM-dd HH:mm zzz'|'%Y %j %s'|'iso'|'auto'|'excel'|\
    'unixms'|'(a)(b)?'|'$1${x}'|'^'|'17:05'|'09:00-17:00'|'22:00-06:00'|'1h30m'|'31/01/2024'|'*.csv'|'[{\"a\": 1}, {}]'|<data>";
const STREAMS: &str =
    r#"<data>|<data>|'[{"a": 1e400, "A": [{}]}, {}]'|'{"a": 1}'|(ToJsonLines <t>)|(ToJsonArray <t>)|(ToExcel <t>)"#;
const DATES: &str = "2024-02-29|0001-01-01|9999-12-31|9999-12-31T23:59:59.999999999-12:00|0001-01-01T00:00+14:00|\
    2024-03-31T02:30|(DateToZone 2024-10-27T00:30Z 'Europe/Paris')|(DateToZone 2011-12-29T22:00Z 'Pacific/Apia')|'17 May 2024'";
const COLUMNS: &str = "'k'|'n'|'d'|'at'|'t'|'gap'|'d'|'at'|' N '|'none'|''";
const TABLES: &str = "<t>|<t>|<t>|<raw>|(Take <t> 0)|(Take <t> 1)|(Skip <t> 1)|(Filter <t> (<>.k == 'a'))|([])|([()])|\
    ([(k: 1 d: 2024-01-31), (n: [1] d: 2024-01-01T10:00Z at: null), (k: (a: 1) n: 0.1)])";
const ARRAYS: &str = "([])|([1, 2, 3])|([null, '', 'a', 1.5, true, 2024-01-01])|([[], [1], [[2]]])|([<t>, <raw>])|(['9:30', '10:00'])|\
    ([9223372036854775807, 1])|(Map <t> <>.at)|(Map <raw> <>.t)";
const ENTITIES: &str = "()|(a: 1 'A b': null c.d: [1])|<t>[0]|(type: 'object' properties: (n: (type: 'integer' multipleOf: 0.1) \
    d: (type: 'string' format: 'date') t: (type: 'array' items: (enum: [1, 'a']))) required: ['k', 'z'])|\
    ('$ref': '#' properties: (k: (not: ('$ref': '#'))))|(properties: (n: (type: ['number', 'null']) k: (type: 'boolean')))";
const OF_ELEMENT: &str = "<>|<>.k|<>.n|<>.d|<>.at|<>.t|<>.gap";
const OPERATORS: &str = "+ - * / % ^ == != < >= && ||";

pub fn script_from(bytes: &[u8]) -> String {
    START.to_owned() + &Chooser { bytes, in_lambda: false }.call(Type::Any, 2)
}

struct Chooser<'a> {
    bytes: &'a [u8],
    in_lambda: bool,
}

impl Chooser<'_> {
    fn below(&mut self, limit: usize) -> usize {
        usize::from(self.bytes.split_off_first().copied().unwrap_or(1)) % limit
    }

    fn one_of(&mut self, values: &str) -> String {
        let values: Vec<&str> = values.split('|').collect();
        values[self.below(values.len())].to_owned()
    }

    fn call(&mut self, returns: Type, depth: usize) -> String {
        let steps: Vec<&Step> =
            LIBRARY.steps().filter(|step| returns == Type::Any || step.returns == returns).collect();
        if steps.is_empty() {
            return self.plain(returns);
        }
        let step = steps[self.below(steps.len())];
        let mut call = format!("({}", step.name());
        for param in step.params {
            // The data spans ten thousand years, which would be millions of days to fill.
            if (step.name(), param.name()) == ("FillDates", "Unit") {
                call += " Unit: 'Year'";
                continue;
            }
            // Most calls should get past their options, however many they have.
            if param.need == Need::Required
                || self.below(step.params.len().max(2)) < 2 - usize::from(step.params.len() < 3)
            {
                call += &format!(" {}: {}", param.name(), self.argument(step, param, depth));
            }
        }
        call + ")"
    }

    fn argument(&mut self, step: &Step, param: &Param, depth: usize) -> String {
        let repeats = step.returns == Type::Nothing && step.params.iter().any(|param| param.kind == Type::Nothing);
        match (param.mode, param.kind) {
            (Mode::Variable, _) => self.one_of("<x>|<s>"),
            // A loop must end soon.
            (_, Type::Bool) if repeats => self.one_of("false|null"),
            (_, Type::Int) if repeats => self.one_of("0|1|3|-2"),
            (Mode::Lambda, kind) => {
                let outer = std::mem::replace(&mut self.in_lambda, true);
                let body = self.value(kind, depth);
                self.in_lambda = outer;
                body
            }
            (_, kind) => self.value(kind, depth),
        }
    }

    fn value(&mut self, kind: Type, depth: usize) -> String {
        let takes_cells = matches!(kind, Type::Any | Type::Int | Type::Number | Type::Text | Type::Date);
        match self.below(32) {
            0 => self.one_of("null|[1][0]|['a'][0]|[[]][0]|[()][0]|[2024-01-01][0]"),
            2..=11 if self.in_lambda && takes_cells => self.one_of(OF_ELEMENT),
            12..=17 if depth > 0 => self.call(kind, depth - 1),
            18..=21 if depth > 0 && matches!(kind, Type::Any | Type::Number | Type::Bool) => {
                let operators: Vec<&str> = OPERATORS.split(' ').collect();
                let operator = operators[self.below(operators.len())];
                let sort = [Type::Number, Type::Any][self.below(2)];
                format!("([{}][0] {operator} [{}][0])", self.value(sort, depth - 1), self.value(sort, depth - 1))
            }
            _ => self.plain(kind),
        }
    }

    fn plain(&mut self, kind: Type) -> String {
        match kind {
            Type::Nothing => "(Print <x>)".into(),
            Type::Bool | Type::BoolOr(_) => self.one_of("true|false"),
            Type::Int => self.one_of(WHOLE),
            Type::Number if self.below(2) == 0 => self.one_of(WHOLE),
            Type::Number => self.one_of(FRACTIONS),
            Type::Stream if self.below(4) > 0 => self.one_of(STREAMS),
            Type::Text | Type::Stream => self.one_of(TEXTS),
            Type::Date => self.one_of(DATES),
            Type::Array if self.below(2) == 0 => self.one_of(ARRAYS),
            Type::Array | Type::Table => self.one_of(TABLES),
            Type::Entity => self.one_of(ENTITIES),
            Type::Zone => self.one_of("'UTC'|'Europe/Paris'|'Pacific/Kiritimati'|'Australia/Lord_Howe'|'-12:00'"),
            Type::Locale => self.one_of("'en-US'|'de'|'ja'|'fi'"),
            Type::Column => self.one_of(COLUMNS),
            Type::Choice(group) | Type::TextOr(group) => format!("'{}'", self.one_of(&group.values.join("|"))),
            Type::Several(inner) if self.below(2) == 0 => {
                let items: Vec<String> = (0..self.below(4)).map(|_| self.value(*inner, 0)).collect();
                format!("([{}])", items.join(", "))
            }
            Type::ByColumn(inner) if self.below(3) == 0 => {
                format!("({}: {})", self.one_of(COLUMNS), self.plain(*inner))
            }
            Type::Several(inner) | Type::ByColumn(inner) => self.plain(*inner),
            Type::Any | Type::OfLaterArguments => {
                let kinds = [Type::Bool, Type::Number, Type::Text, Type::Date, Type::Array, Type::Entity, Type::Column];
                let kind = kinds[self.below(kinds.len())];
                self.plain(kind)
            }
        }
    }
}
