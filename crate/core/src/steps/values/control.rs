use crate::run::eval::operators::{apply, check_length};
use crate::steps::prelude::*;
use crate::syntax::Operator;

static SEVERITY: Choices = Choices { name: "Severity", values: &["Debug", "Information", "Warning", "Error"] };

const PRINTED: Param = param("Value/Message", Type::Any, "What to show.");
const VARIABLE: Param = param("Variable", Type::Any, "The variable to change.").mode(Mode::Variable);
const ACTION: Param = param("Action/Do", Type::Nothing, "The step to run.");

pub static STEPS: &[Step] = &[
    step(
        "Print/ConsoleWrite/WriteToConsole",
        "Adds a line to the output.",
        &[PRINTED],
        Type::Nothing,
        Body::Whole(print),
    )
    .example("Print 'Monday'", "Monday"),
    step(
        "Log",
        "Adds a line to the output, as Print does.",
        &[
            PRINTED,
            param("Severity/Level", Type::Choice(&SEVERITY), "Accepted for SCL's sake; every level is shown.")
                .or("'Information'"),
        ],
        Type::Nothing,
        Body::Whole(print),
    )
    .example("Log 'started'", "started"),
    step(
        "If/ValueIf",
        "Runs one of two steps. A condition that is Null counts as false.",
        &[
            param("Condition", Type::Bool, "Which to run."),
            param("Then", Type::Any, "For true.").mode(Mode::OnDemand),
            param("Else", Type::Any, "For false. Left out, it is the empty value of Then's type.")
                .mode(Mode::OnDemand)
                .or_empty(),
        ],
        Type::Like(&["Then", "Else"]),
        Body::Branch,
    )
    .example("If (2024-03-01 > 2024-02-29) 'later' 'earlier'", "later"),
    step(
        "ForEach/ForEachItem/EntityForEach",
        "Runs a step for each item.",
        &[param("Array/In", Type::Array, "The items."), ACTION.lambda()],
        Type::Nothing,
        Body::Whole(|call| {
            call.for_each("Action", call.get("Array").as_array(), &mut |_| Ok(())).map(|()| Value::NOTHING)
        }),
    )
    .example("ForEach ['May', 'June'] (Print <>)", "May\nJune"),
    step(
        "For",
        "Runs a step for each number in a range.",
        &[
            param("From", Type::Int, "The first number."),
            param("To", Type::Int, "The last number."),
            ACTION.lambda(),
            param("Increment", Type::Int, "The gap between numbers. It may be negative.").or("1"),
        ],
        Type::Nothing,
        Body::Whole(count),
    )
    .example("For 1 2 (Print (DateAdd 2024-01-31 <> 'Month'))", "2024-02-29\n2024-03-31"),
    step(
        "While",
        "Runs a step for as long as a condition holds.",
        &[param("Condition", Type::Bool, "Tested before each turn.").mode(Mode::OnDemand), ACTION.mode(Mode::OnDemand)],
        Type::Nothing,
        Body::Whole(|call| {
            while call.holds("Condition")? {
                call.eval("Action")?;
            }
            Ok(Value::NOTHING)
        }),
    )
    .example("- <n> = 1\n- While (<n> < 100) (<n> = <n> * 2)\n- <n>", "128"),
    step(
        "Repeat/DoXTimes",
        "Runs a step several times.",
        &[ACTION.mode(Mode::OnDemand), param("Times/X", Type::Int, "How often.")],
        Type::Nothing,
        Body::Whole(|call| {
            (0..call.get("Times").as_int()).try_for_each(|_| call.eval("Action").map(drop)).map(|()| Value::NOTHING)
        }),
    )
    .example("Repeat (Print 'tick') 2", "tick\ntick"),
    step("DoNothing", "Does nothing.", &[], Type::Nothing, Body::Whole(|_| Ok(Value::NOTHING)))
        .example("- DoNothing\n- 'done'", "done"),
    step(
        "Try/TryTo",
        "Runs a step, and turns its error into a warning.",
        &[
            param("Statement/Do/Sequence", Type::Any, "The step that may fail.").mode(Mode::OnDemand),
            param("Recover/OnError", Type::Any, "Gives the value after an error, whose text is <>.")
                .lambda()
                .or_empty(),
        ],
        Type::Like(&["Statement", "Recover"]),
        Body::Whole(attempt),
    )
    .example("Try (StringToInt 'soon') OnError: -1", "-1"),
    step(
        "IncrementVariable/Increment",
        "Adds to a variable.",
        &[VARIABLE, param("Amount/By", Type::Number, "What to add.").or("1")],
        Type::Nothing,
        Body::Whole(|call| {
            let current = call.variable("Variable")?.clone();
            *call.variable("Variable")? = apply(&[Operator::Add], &[current.cell(), call.get("Amount")], call.context)?;
            Ok(Value::NOTHING)
        }),
    )
    .example("- <days> = 30\n- Increment <days>\n- <days>", "31"),
    step(
        "StringAppend/AppendString",
        "Adds text to the end of a variable.",
        &[VARIABLE, param("String", Type::Text, "What to add.")],
        Type::Nothing,
        Body::Whole(append),
    )
    .example("- <day> = 'Sun'\n- StringAppend <day> 'day'\n- <day>", "Sunday"),
    step(
        "AssertTrue",
        "Stops the run unless a condition holds.",
        &[param("Boolean", Type::Bool, "The condition.")],
        Type::Nothing,
        Body::Whole(|call| require(call.get("Boolean").as_bool(), || "the assertion does not hold".into())),
    )
    .example("- AssertTrue (1 < 2)\n- 'passed'", "passed"),
    step(
        "AssertEqual",
        "Stops the run unless two values are equal.",
        &[param("Left", Type::Any, "One value."), param("Right", Type::Any, "The other.")],
        Type::Nothing,
        Body::Whole(|call| {
            let [left, right] = *call.first();
            let are_equal = apply(&[Operator::Equal], &[left, right], call.context)?.cell().as_bool();
            require(are_equal, || {
                format!("the assertion does not hold: {} is not {}", left.describe(), right.describe())
            })
        }),
    )
    .example("- AssertEqual 2024-02-29 (EndOfMonth 2024-02-01)\n- 'passed'", "passed"),
    step(
        "AssertError",
        "Stops the run unless a step fails.",
        &[param("Step", Type::Any, "The step that must fail.").mode(Mode::OnDemand)],
        Type::Nothing,
        Body::Whole(|call| require(call.eval("Step").is_err(), || "the step was expected to fail, but did not".into())),
    )
    .example("- AssertError (StringToDate '30 Feb 2024')\n- 'passed'", "passed"),
    step(
        "Not",
        "Swaps true and false.",
        &[param("Boolean", Type::Bool, "The condition.")],
        Type::Bool,
        Body::Cell(|rows| rows.each(|args| Ok(Cell::Bool(!args.first::<1>()[0].as_bool())))),
    )
    .example("Not 1 > 2", "True"),
    step(
        "IsNull",
        "Tells whether a value is Null.",
        &[param("Value", Type::Any, "The value.")],
        Type::Bool,
        Body::Cell(|rows| rows.each(|args| Ok(Cell::Bool(args.first::<1>()[0].is_null())))),
    )
    .example("IsNull (StringToDate 'N/A')", "True"),
];

fn print(call: &mut Call) -> Result<Value> {
    call.print(call.value("Value").clone()).map(|()| Value::NOTHING)
}

fn count(call: &mut Call) -> Result<Value> {
    let (last, increment) = (call.get("To").as_int(), call.get("Increment").as_int());
    if increment == 0 {
        return Err(Fault::new("an Increment of 0 would never reach To").about("Increment"));
    }
    let numbers = std::iter::successors(Some(call.get("From").as_int()), |number| number.checked_add(increment));
    for number in numbers.take_while(|number| if increment > 0 { *number <= last } else { *number >= last }) {
        call.apply("Action", number.into())?;
    }
    Ok(Value::NOTHING)
}

fn attempt(call: &mut Call) -> Result<Value> {
    call.eval("Statement").or_else(|fault| {
        let message = fault.message().into();
        call.warn(fault);
        call.apply("Recover", message)
    })
}

fn append(call: &mut Call) -> Result<Value> {
    let more = call.get("String").as_text();
    match call.variable("Variable")? {
        Value::Text(text) => check_length(text.len() + more.len()).map(|()| text.push_str(more))?,
        other => {
            return Err(
                Fault::new(format!("the variable must hold text, not {}", other.cell().describe())).about("Variable")
            );
        }
    }
    Ok(Value::NOTHING)
}

fn require(holds: bool, message: impl FnOnce() -> String) -> Result<Value> {
    if holds { Ok(Value::NOTHING) } else { Err(Fault::new(message())) }
}
