//! The two macros that declare steps and their enums.

/// Declares a step. Each parameter becomes a variable of its Rust type, so a wrong name or type does not compile.
///
/// ```text
/// step! {
///     "StringMatch/IsMatch",
///     "Tells whether a regular expression matches.",
///     (text: arg::<&str>("String", "The text."), pattern: PATTERN) -> Type::Bool,
///     prepare regex = |_, pattern| compile(pattern),
///     cell |_| Ok(Cell::Bool(regex.is_match(text))),
/// }
/// ```
///
/// - `cell |args|` is a pure function of single values. It can run over a column on every core, and is passed over for
///   a `Null` argument.
/// - `whole |call|` works on whole values, and may run lambdas. A step with both uses it when a lambda is given.
/// - `prepare` is optional. It turns the parameters that it lists, its settings, into a value that the body borrows.
///   It runs before the script does if they are constants. The body sees the other parameters only.
macro_rules! step_macro {
    ($names:literal, $help:expr, ($($name:ident: $arg:expr),* $(,)?) -> $returns:expr, $($bodies:tt)*) => {{
        #[allow(non_camel_case_types, dead_code)]
        enum Entry { $($name,)* End }
        const ENTRIES: &[&[$crate::run::Param]] = &[$($arg.params()),*];
        const COUNT_OF_PARAMS: usize = $crate::run::step::arg::count_before(ENTRIES, Entry::End as usize);
        const PARAMS_OF_STEP: [$crate::run::Param; COUNT_OF_PARAMS] =
            $crate::run::step::arg::splice(ENTRIES, step!(@settings $($bodies)*));
        $crate::run::Step::new($names, $help, &PARAMS_OF_STEP, $returns, step!(@bodies [$($name: $arg),*] $($bodies)*))
    }};

    (@settings prepare $state:pat_param = |$args:pat_param $(, $setting:ident)*| $($rest:tt)*) => {
        0 $(| 1 << Entry::$setting as usize)*
    };
    (@settings $($rest:tt)*) => { 0 };

    (@bodies [$($name:ident: $arg:expr),*] branch $(,)?) => { $crate::run::Body::Branch };
    (@bodies $list:tt cell |$args:pat_param| $body:expr $(,)?) => {
        $crate::run::Body::Cell(|rows| rows.each(#[inline(always)] |args| {
            step!(@read args $list []);
            let $args = args;
            $body
        }))
    };
    (@bodies $list:tt whole |$call:pat_param| $body:expr $(,)?) => {
        $crate::run::Body::Whole(|call| {
            let _args = &{ call.args };
            step!(@read _args $list []);
            let $call = call;
            $body
        })
    };
    (@bodies $list:tt prepare $state:pat_param = |$seen:pat_param $(, $setting:ident)*| $prepare:expr, $($bodies:tt)*) => {
        step!(@prepared $list [$($setting)*] $state = |$seen| $prepare, $($bodies)*)
    };

    (@prepared $list:tt $settings:tt $state:pat_param = |$seen:pat_param| $prepare:expr,
        $(cell |$args:pat_param| $cell:expr,)? $(whole |$call:pat_param| $whole:expr,)?) => { $crate::run::Body::Prepared {
        by_cell: step!(@is_given $($args)?),
        whole: step!(@is_given $($call)?),
        prepare: |args| {
            step!(@read_settings args $list $settings);
            let $seen = args;
            let prepared: $crate::run::Result<_> = $prepare;
            let state = prepared?;
            $(if args.node.is_by_cell {
                return Ok($crate::run::Prepared::by_cell(state, |state, args| {
                    step!(@read args $list $settings);
                    let ($state, $args) = (state, args);
                    $cell
                }));
            })?
            $(if !args.node.is_by_cell {
                return Ok($crate::run::Prepared::whole(state, |state, call| {
                    let _args = &{ call.args };
                    step!(@read _args $list $settings);
                    let ($state, $call) = (state, call);
                    $whole
                }));
            })?
            unreachable!("a call uses a body that its step has")
        },
    }};
    (@is_given) => { false };
    (@is_given $body:pat_param) => { true };

    (@readers [$($name:ident: $arg:expr),*]) => {
        $(#[allow(unused_variables)]
        let $name = const { $arg.at($crate::run::step::arg::count_before(ENTRIES, Entry::$name as usize)) };)*
    };
    (@read_settings $args:ident $list:tt [$($setting:ident)*]) => {
        step!(@readers $list);
        $(let $setting = $setting.read($args)?;)*
    };
    (@read $args:ident [$($name:ident: $arg:expr),*] [$($setting:ident)*]) => {
        step!(@readers [$($name: $arg),*]);
        $(let $setting = $crate::run::step::arg::SeenOnlyByPrepare;)*
        $(let $name = $name.read($args)?;)*
        $(let _ = $setting;)*
    };
}

/// Declares an enum of the script language, each name beside what a body gets for it.
///
/// ```text
/// choices!(pub Units = "Unit" as Unit { "Year" => Unit::Year, "Day" => Unit::Day });
/// const UNIT: Arg<Units> = arg("Unit", "The unit.");
/// ```
macro_rules! choices {
    ($visibility:vis $marker:ident = $name:literal as $meant:ty { $($choice:expr => $meaning:expr),* $(,)? }) => {
        $visibility enum $marker {}

        impl $marker {
            #[allow(dead_code)]
            pub const CHOICES: &'static $crate::table::Choices =
                &$crate::table::Choices { name: $name, values: &[$($choice),*] };

            #[inline]
            pub fn meaning(choice: $crate::table::Choice) -> $meant {
                const MEANINGS: &[$meant] = &[$($meaning),*];
                MEANINGS[choice.index]
            }
        }

        impl $crate::run::FromArgument for $marker {
            type Read<'a> = $meant;
            const TYPE: $crate::run::Type = $crate::run::Type::Choice(Self::CHOICES);

            #[inline]
            fn read(cell: $crate::table::Cell, _: &$crate::run::Args, _: usize) -> $crate::run::Result<$meant> {
                Ok(Self::meaning(cell.as_chosen()))
            }
        }
    };
}

pub(crate) use {choices, step_macro};
