use crate::run::eval::operators::check_items;
use crate::steps::prelude::*;
use crate::table::{find_name, unique_names};

pub(crate) const SET_VALUE: &str = "EntitySetValue";
pub(crate) const REMOVE_PROPERTY: &str = "EntityRemoveProperty";

const ENTITY: Param = param("Entity", Type::Entity, "The entity, such as a row.");

const fn property(names: &'static str) -> Param {
    param(names, Type::Column, "The property's name.")
}

pub static STEPS: &[Step] = &[
    step(
        "EntitySetValue/In",
        "Gives a copy with one property replaced, or added at the end.",
        &[ENTITY, property("Property/Set"), param("Value/To", Type::Any, "Its new value.")],
        Type::Entity,
        Body::Whole(|call| {
            Ok(Value::Entity(
                call.get("Entity")
                    .as_entity()
                    .with([(call.get("Property").as_text().into(), call.value("Value").clone())]),
            ))
        }),
    )
    .example("In (y: 2024) Set: 'm' To: 5", "('y': 2024 'm': 5)"),
    step(
        "EntityGetValue/From",
        "Gives a property's value.",
        &[ENTITY, property("Property/Get")],
        Type::Any,
        Body::Whole(|call| call.look_up(call.get("Entity"), call.get("Property"))),
    )
    .example("From (y: 2024) Get: 'y'", "2024"),
    step(
        "EntityHasProperty/DoesEntity/DoesEntityHave",
        "Tells whether there is such a property. One that is Null counts.",
        &[ENTITY, property("Property/Have")],
        Type::Bool,
        Body::Cell(|rows| {
            rows.each(|args| {
                let [entity, name] = args.first();
                Ok(Cell::Bool(entity.as_entity().has(name.as_text())))
            })
        }),
    )
    .example("DoesEntity (y: 2024) Have: 'm'", "False"),
    step(
        "EntityRemoveProperty/Remove/RemoveProperty",
        "Gives a copy without a property, which need not be there.",
        &[param("Entity/From", Type::Entity, "The entity."), property("Property").named()],
        Type::Entity,
        Body::Whole(remove),
    )
    .example("Remove From: (y: 2024 m: 5) Property: 'm'", "('y': 2024)"),
    step(
        "EntityGetProperties/GetProperties/GetProps",
        "Gives the properties' names.",
        &[ENTITY],
        Type::Array,
        Body::Whole(|call| {
            Ok(call.get("Entity").as_entity().properties().map(|(name, _)| Value::from(&**name)).collect())
        }),
    )
    .example("GetProperties (y: 2024 m: 5)", "[\"y\", \"m\"]"),
    step(
        "EntityFlatten",
        "Lifts nested properties to the top, with dotted names.",
        &[ENTITY],
        Type::Entity,
        Body::Whole(|call| {
            let (mut names, mut values) = (Vec::new(), Vec::new());
            flatten(call.get("Entity").as_entity(), "", &mut names, &mut values)?;
            Ok(Value::Entity(Entity::new(unique_names(&names), values)))
        }),
    )
    .example("EntityFlatten (at.h: 9)", "('at.h': 9)"),
];

fn remove(call: &mut Call) -> Result<Value> {
    let (mut names, mut values): (Vec<_>, Vec<_>) = call.get("Entity").as_entity().to_pairs().into_iter().unzip();
    if let Some(position) = find_name(&names, call.get("Property").as_text()) {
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
