//! Procedures of Fortran modules, as gfortran, Intel and Flang name them.

/// `module::procedure`, or `None` for a name that is in no module.
pub fn demangle(name: &str) -> Option<String> {
    if !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return None;
    }
    match gfortran(name).or_else(|| intel(name)) {
        Some(("", _) | (_, "")) => None,
        Some((module, procedure)) => Some(format!("{module}::{procedure}")),
        None => flang(name),
    }
}

/// `__solver_MOD_step`
fn gfortran(name: &str) -> Option<(&str, &str)> {
    name.strip_prefix("__")?.split_once("_MOD_")
}

/// `solver_mp_step_`
fn intel(name: &str) -> Option<(&str, &str)> {
    name.strip_suffix('_')?.split_once("_mp_")
}

/// `_QMsolverPstep`: identifiers in lower case, each after a capital that gives its role.
fn flang(name: &str) -> Option<String> {
    const ROLES: [char; 4] = ['M', 'S', 'F', 'P'];
    let scopes = name
        .strip_prefix("_Q")
        .filter(|rest| rest.starts_with(ROLES))?;
    let names: Vec<&str> = scopes
        .split(ROLES)
        .filter(|name| !name.is_empty())
        .collect();
    let lower_case = names
        .iter()
        .all(|name| !name.contains(|c: char| c.is_ascii_uppercase()));
    (lower_case && scopes.contains('P') && !names.is_empty()).then(|| names.join("::"))
}
