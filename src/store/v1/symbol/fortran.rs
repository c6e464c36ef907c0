//! Procedures of Fortran modules, as gfortran, Intel and Flang name them.

pub fn demangle(name: &str) -> Option<String> {
    if !name
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    {
        return None;
    }
    let gfortran = || name.strip_prefix("__")?.split_once("_MOD_");
    let intel = || name.strip_suffix('_')?.split_once("_mp_");
    match gfortran().or_else(intel) {
        Some(("", _) | (_, "")) => None,
        Some((module, procedure)) => Some(format!("{module}::{procedure}")),
        None => flang(name),
    }
}

/// Flang writes identifiers in lower case, each after a capital that gives its role.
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
