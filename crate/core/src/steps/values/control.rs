use crate::run::{Operation, Role, are_equal, check_length};
use crate::steps::prelude::*;
use crate::syntax::Operator;

choices!(Severities = "Severity" as () { "Debug" => (), "Information" => (), "Warning" => (), "Error" => () });

const PRINTED: Arg<Value> = arg("Value/Message", "What to show.");
const VARIABLE: Arg<Variable> = arg("Variable", "The variable to change.");
const ACTION: Arg<Deferred> = arg("Action/Do", "The step to run.").of(Type::Nothing);
const ACTION_ON_EACH: Arg<Function> = arg("Action/Do", "The step to run.").of(Type::Nothing);
const INCREMENT: Arg<i64> = arg("Increment", "The gap between numbers. It may be negative.").or("1");
const CONDITION: Arg<bool> = arg("Boolean", "The condition.");

pub static STEPS: &[Step] = &[
    step! {
        "Print/ConsoleWrite/WriteToConsole",
        "Adds a line to the output.",
        (value: PRINTED) -> Type::Nothing,
        whole |call| done(call.print(value)),
    }
    .example("Print 'Monday'", "Monday"),
    step! {
        "Log",
        "Adds a line to the output, as Print does.",
        (
            value: PRINTED,
            _severity: arg::<Severities>("Severity/Level", "Accepted for SCL's sake; every level is shown.")
                .or("'Information'"),
        ) -> Type::Nothing,
        whole |call| done(call.print(value)),
    }
    .example("Log 'started'", "started"),
    step! {
        "If/ValueIf",
        "Runs one of two steps. A condition that is Null counts as false.",
        (
            condition: arg::<bool>("Condition", "Which to run."),
            then: arg::<Deferred>("Then", "For true."),
            otherwise: arg::<Deferred>("Else", "For false. Left out, it is the empty value of Then's type.")
                .need(Need::Empty),
        ) -> Type::OfLaterArguments,
        branch,
    }
    .keywords("when, case, otherwise")
    .example("If (2024-03-01 > 2024-02-29) 'later' 'earlier'", "later"),
    step! {
        "ForEach/ForEachItem/EntityForEach",
        "Runs a step for each item.",
        (array: arg::<&Array>("Array/In", "The items."), action: ACTION_ON_EACH) -> Type::Nothing,
        whole |call| done(call.for_each(action, array)),
    }
    .example("ForEach ['May', 'June'] (Print <>)", "May\nJune"),
    step! {
        "For",
        "Runs a step for each number in a range.",
        (
            first: arg::<i64>("From", "The first number."),
            last: arg::<i64>("To", "The last number."),
            action: ACTION_ON_EACH,
            increment: INCREMENT,
        ) -> Type::Nothing,
        whole |call| done(numbers(first, last, increment)?.try_for_each(|it| call.apply(action, it.into()).map(drop))),
    }
    .full_build_only()
    .example("For 1 2 (Print (DateAdd 2024-01-31 <> 'Month'))", "2024-02-29\n2024-03-31"),
    step! {
        "While",
        "Runs a step for as long as a condition holds.",
        (
            condition: arg::<Deferred>("Condition", "Tested before each turn.").of(Type::Bool),
            action: ACTION,
        ) -> Type::Nothing,
        whole |call| {
            while call.holds(condition)? {
                call.eval(action)?;
            }
            Ok(Value::NOTHING)
        },
    }
    .full_build_only()
    .example("- <n> = 1\n- While (<n> < 100) (<n> = <n> * 2)\n- <n>", "128"),
    step! {
        "Repeat/DoXTimes",
        "Runs a step several times.",
        (action: ACTION, times: arg::<i64>("Times/X", "How often.")) -> Type::Nothing,
        whole |call| done((0..times).try_for_each(|_| call.eval(action).map(drop))),
    }
    .full_build_only()
    .example("Repeat (Print 'tick') 2", "tick\ntick"),
    step! {
        "DoNothing",
        "Does nothing.",
        () -> Type::Nothing,
        whole |_| Ok(Value::NOTHING),
    }
    .example("- DoNothing\n- 'done'", "done"),
    step! {
        "Try/TryTo",
        "Runs a step, and turns its error into a warning.",
        (
            statement: arg::<Deferred>("Statement/Do/Sequence", "The step that may fail."),
            recover: arg::<Function>("Recover/OnError", "Gives the value after an error, whose text is <>.")
                .need(Need::Empty),
        ) -> Type::OfLaterArguments,
        whole |call| call.eval(statement).or_else(|fault| {
            let message = fault.message().into();
            call.warn(fault);
            call.apply(recover, message)
        }),
    }
    .keywords("catch, if error")
    .role(Role::Try)
    .example("Try (StringToInt 'soon') OnError: -1", "-1"),
    step! {
        "IncrementVariable/Increment",
        "Adds to a variable.",
        (variable: VARIABLE, amount: arg::<Cell>("Amount/By", "What to add.").of(Type::Number).or("1")) -> Type::Nothing,
        whole |call| {
            let current = call.variable(variable)?.clone();
            *call.variable(variable)? = Operation::of_step(Operator::Add, false).apply(&[current.cell(), amount], call.context)?;
            Ok(Value::NOTHING)
        },
    }
    .example("- <days> = 30\n- Increment <days>\n- <days>", "31"),
    step! {
        "StringAppend/AppendString",
        "Adds text to the end of a variable.",
        (variable: VARIABLE, more: arg::<&str>("String", "What to add.")) -> Type::Nothing,
        whole |call| done(append(call.variable(variable)?, more)),
    }
    .example("- <day> = 'Sun'\n- StringAppend <day> 'day'\n- <day>", "Sunday"),
    step! {
        "AssertTrue",
        "Stops the run unless a condition holds.",
        (holds: CONDITION) -> Type::Nothing,
        whole |_| require(holds, || "the assertion does not hold".into()),
    }
    .full_build_only()
    .example("- AssertTrue (1 < 2)\n- 'passed'", "passed"),
    step! {
        "AssertEqual",
        "Stops the run unless two values are equal.",
        (left: arg::<Cell>("Left", "One value."), right: arg::<Cell>("Right", "The other.")) -> Type::Nothing,
        whole |call| {
            require(are_equal(left, right, call.context)?, || format!("the assertion does not hold: {} is not {}", left.describe(), right.describe()))
        },
    }
    .full_build_only()
    .example("- AssertEqual 2024-02-29 (EndOfMonth 2024-02-01)\n- 'passed'", "passed"),
    step! {
        "AssertError",
        "Stops the run unless a step fails.",
        (step: arg::<Deferred>("Step", "The step that must fail.")) -> Type::Nothing,
        whole |call| require(call.eval(step).is_err(), || "the step was expected to fail, but did not".into()),
    }
    .full_build_only()
    .example("- AssertError (StringToDate '30 Feb 2024')\n- 'passed'", "passed"),
    step! {
        "Not",
        "Swaps true and false.",
        (holds: CONDITION) -> Type::Bool,
        cell |_| Ok(Cell::Bool(!holds)),
    }
    .example("Not 1 > 2", "True"),
    step! {
        "IsNull",
        "Tells whether a value is Null.",
        (value: arg::<Cell>("Value", "The value.")) -> Type::Bool,
        cell |_| Ok(Cell::Bool(value.is_null())),
    }
    .keywords("missing, empty")
    .example("IsNull (StringToDate 'N/A')", "True"),
    step! {
        "Coalesce",
        "Gives the first value that is neither Null nor blank, or else the last. An array on its own stands for its items.",
        (
            first: arg::<Cell>("Value", "The first choice."),
            second: arg::<Cell>("Otherwise/Default", "The second.").need(Need::Optional),
            third: arg::<Cell>("Third", "The third.").need(Need::Optional),
            fourth: arg::<Cell>("Fourth", "The fourth.").need(Need::Optional),
        ) -> Type::Any,
        cell |_| Ok(match (first, second) {
            (Cell::Array(Array::Items(items)), Cell::Nothing) => first_filled(items.cells()),
            _ => first_filled([first, second, third, fourth].into_iter()),
        }),
    }
    .keywords("default, fallback, fill blanks, if null, if empty")
    .example("Coalesce null '' 2024-05-17", "2024-05-17"),
];

fn first_filled<'a>(cells: impl Iterator<Item = Cell<'a>>) -> Cell<'a> {
    let given = cells.filter(|cell| !matches!(cell, Cell::Nothing));
    given.fold(Cell::Null, |chosen, cell| if chosen.is_blank() { cell } else { chosen })
}

fn done(result: Result<()>) -> Result<Value> {
    result.map(|()| Value::NOTHING)
}

fn numbers(first: i64, last: i64, increment: i64) -> Result<impl Iterator<Item = i64>> {
    if increment == 0 {
        return Err(Fault::new("an Increment of 0 would never reach To").about(INCREMENT));
    }
    let numbers = std::iter::successors(Some(first), move |number| number.checked_add(increment));
    Ok(numbers.take_while(move |number| if increment > 0 { *number <= last } else { *number >= last }))
}

fn append(variable: &mut Value, more: &str) -> Result<()> {
    let Value::Text(text) = variable else {
        let fault = Fault::new(format!("the variable must hold text, not {}", variable.cell().describe()));
        return Err(fault.about(VARIABLE));
    };
    check_length(text.len() + more.len()).map(|()| text.push_str(more))
}

fn require(holds: bool, message: impl FnOnce() -> String) -> Result<Value> {
    if holds { Ok(Value::NOTHING) } else { Err(Fault::new(message())) }
}
