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

/// The procedure and the number of an OpenMP region of classic Flang, AOCC or NVHPC:
/// `__nv_relax__PARALLEL_F1L58_2` is region 2, in `relax_`.
pub fn outlined_region(name: &str) -> Option<(&str, &str)> {
    let (procedure, place) = name.strip_prefix("__nv_")?.rsplit_once("_F")?;
    let (file, rest) = place.trim_end_matches('_').split_once('L')?;
    let (line, number) = rest.split_once('_')?;
    let are_numbers = [file, line, number]
        .iter()
        .all(|it| it.parse::<u32>().is_ok());
    let procedure = procedure.strip_suffix("_PARALLEL").unwrap_or(procedure);
    (are_numbers && !procedure.is_empty()).then_some((procedure, number))
}
