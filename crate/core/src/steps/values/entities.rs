use crate::run::{Role, check_items};
use crate::steps::prelude::*;
use crate::table::{find_name, unique_names};

const ENTITY: Arg<&Entity> = arg("Entity", "The entity, such as a row.");

const fn property(names: &'static str) -> Arg<ColumnName<'static>> {
    arg(names, "The property's name.")
}

pub static STEPS: &[Step] = &[
    step! {
        "EntitySetValue/In",
        "Gives a copy with one property replaced, or added at the end.",
        (entity: ENTITY, name: property("Property/Set"), value: arg::<Value>("Value/To", "Its new value.")) -> Type::Entity,
        whole |_| Ok(Value::Entity(entity.with([(name.text.into(), value)]))),
    }
    .role(Role::SetProperty)
    .example("In (y: 2024) Set: 'm' To: 5", "('y': 2024 'm': 5)"),
    step! {
        "EntityGetValue/From",
        "Gives a property's value.",
        (entity: ENTITY, name: property("Property/Get")) -> Type::Any,
        whole |call| call.look_up(Cell::Entity(entity), Cell::Text(name.text)),
    }
    .example("From (y: 2024) Get: 'y'", "2024"),
    step! {
        "EntityHasProperty/DoesEntity/DoesEntityHave",
        "Tells whether there is such a property. One that is Null counts.",
        (entity: ENTITY, name: property("Property/Have")) -> Type::Bool,
        cell |_| Ok(Cell::Bool(entity.has(name.text))),
    }
    .example("DoesEntity (y: 2024) Have: 'm'", "False"),
    step! {
        "EntityRemoveProperty/Remove/RemoveProperty",
        "Gives a copy without a property, which need not be there.",
        (entity: arg::<&Entity>("Entity/From", "The entity."), name: property("Property").named()) -> Type::Entity,
        whole |_| remove(entity, name.text),
    }
    .role(Role::RemoveProperty)
    .example("Remove From: (y: 2024 m: 5) Property: 'm'", "('y': 2024)"),
    step! {
        "EntityGetProperties/GetProperties/GetProps",
        "Gives the properties' names.",
        (entity: ENTITY) -> Type::Array,
        whole |_| Ok(entity.properties().map(|(name, _)| Value::from(&**name)).collect()),
    }
    .full_build_only()
    .keywords("keys, column names, headers")
    .example("GetProperties (y: 2024 m: 5)", "[\"y\", \"m\"]"),
    step! {
        "EntityFlatten",
        "Lifts nested properties to the top, with dotted names.",
        (entity: ENTITY) -> Type::Entity,
        whole |_| {
            let (mut names, mut values) = (Vec::new(), Vec::new());
            flatten(entity, "", &mut names, &mut values)?;
            Ok(Value::Entity(Entity::new(unique_names(&names), values)))
        },
    }
    .full_build_only()
    .example("EntityFlatten (at.h: 9)", "('at.h': 9)"),
];

fn remove(entity: &Entity, name: &str) -> Result<Value> {
    let (mut names, mut values): (Vec<_>, Vec<_>) = entity.to_pairs().into_iter().unzip();
    if let Some(position) = find_name(&names, name) {
        names.remove(position);
        values.remove(position);
    }
    Ok(Value::Entity(Entity::new(names, values)))
}

fn flatten(entity: &Entity, prefix: &str, names: &mut Vec<String>, values: &mut Vec<Value>) -> Result<()> {
    for (name, cell) in entity.properties() {
        match cell {
            Cell::Entity(inner) if inner.properties().next().is_some() => {
                flatten(inner, &format!("{prefix}{name}."), names, values)?
            }
            _ => {
                names.push(format!("{prefix}{name}"));
                values.push(cell.to_value());
            }
        }
    }
    check_items(values.len() as u64)
}
