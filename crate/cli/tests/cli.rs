//! Drives the real binary.

use std::fs;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

use tempfile::TempDir;

const VISITS: &str = "id,when\na,25/03/2021\nb,31/04/2021\n";

fn folder_with(script: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("job.scl"), script).unwrap();
    fs::write(folder.path().join("visits.csv"), VISITS).unwrap();
    folder
}

fn command(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_datewright"));
    command
        .current_dir(folder)
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// The exit status, standard output and standard error.
fn run(folder: &TempDir, arguments: &str, input: &str) -> (i32, String, String) {
    let mut child = command(folder, arguments).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let done = child.wait_with_output().unwrap();
    (done.status.code().unwrap(), String::from_utf8(done.stdout).unwrap(), String::from_utf8(done.stderr).unwrap())
}

#[test]
fn reads_standard_input_with_the_runs_settings() {
    let folder = folder_with("- Print (Now)\n- <data> | FromCSV | ParseDates | ToCSV");
    let result =
        run(&folder, "run job.scl - --now 2024-01-01T00:00:00Z --zone -03:00 --locale de", "when\n01.02.2020\n");
    assert_eq!(result, (0, "2023-12-31T21:00:00-03:00\nwhen\n2020-02-01\n".into(), String::new()));
}

#[test]
fn an_error_points_into_the_script() {
    let (status, output, errors) = run(&folder_with("<data>\n| FromCVS"), "run job.scl visits.csv", "");
    assert_eq!((status, output.as_str()), (1, ""));
    for part in ["error: no step named FromCVS", "job.scl:2:3", "^^^^^^^", "did you mean FromCSV?"] {
        assert!(errors.contains(part), "{errors}");
    }
}

#[test]
fn rejects_are_saved() {
    let folder = folder_with("<data> | FromCSV | ParseDates 'when' ErrorBehavior: 'Skip' | ToCSV");
    assert_eq!(
        run(&folder, "run job.scl visits.csv --rejects bad.csv", ""),
        (0, "id,when\na,2021-03-25\n".into(), String::new())
    );
    let rejects = fs::read_to_string(folder.path().join("bad.csv")).unwrap();
    assert_eq!(rejects, "line,column,text,reason,id,when\n3,when,31/04/2021,April 2021 has 30 days,b,31/04/2021\n");
}

#[test]
fn a_failure_names_the_line_and_leaves_files_as_they_were() {
    let folder = folder_with("<data> | FromCSV | ParseDates 'when' | ToCSV | FileWrite 'visits.csv'");
    let (status, _, errors) = run(&folder, "run job.scl visits.csv --rejects bad.csv", "");
    assert_eq!(status, 1);
    assert!(errors.contains("line 3 has '31/04/2021'"), "{errors}");
    assert_eq!(fs::read_to_string(folder.path().join("visits.csv")).unwrap(), VISITS);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_script_reads_and_replaces_files() {
    let folder = folder_with("FileRead 'visits.csv' | FromCSV | Take 1 | ToCSV | FileWrite 'visits.csv'");
    assert_eq!(run(&folder, "run job.scl", "").0, 0);
    assert_eq!(fs::read_to_string(folder.path().join("visits.csv")).unwrap(), "id,when\na,25/03/2021\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn wrong_usage_exits_with_2() {
    let folder = folder_with("1");
    for (arguments, mentions) in [
        ("run", "<SCRIPT>"),
        ("run job.scl --zone Europe/Londn", "Europe/London"),
        ("run job.scl --now today", "ISO 8601"),
        ("run - -", "standard input"),
        ("run job.scl visits.csv --rejects ./visits.csv", "overwrite"),
    ] {
        let (status, _, errors) = run(&folder, arguments, "");
        assert!(status == 2 && errors.contains(mentions), "{arguments}: {status} {errors}");
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let folder = folder_with("Clone 'a line' 100000 | StringJoin \"\\n\"");
    let mut child = command(&folder, "run job.scl").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 6]).unwrap();
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), done.stderr), (Some(0), Vec::new()));
}

#[test]
fn detect_suggests_a_script_that_runs() {
    let (folder, data) = (folder_with(""), "id;when\na;25/03/2021\nb;02/04/2021\n");
    let (status, report, _) = run(&folder, "detect -", data);
    assert_eq!(status, 0);
    for part in ["when", "2 ok", "dd/MM/yyyy", "day first"] {
        assert!(report.contains(part), "{report}");
    }
    fs::write(folder.path().join("job.scl"), report).unwrap();
    assert_eq!(run(&folder, "run job.scl -", data).1, "id;when\na;2021-03-25\nb;2021-04-02\n");
}

#[test]
fn a_large_table_comes_out_whole_or_not_at_all() {
    let rows: String = (0..200_000).map(|row| format!("{row},2024-01-31T10:00:00Z\n")).collect();
    let folder = folder_with("<data> | FromCSV | ParseDates 'at' | ToCSV");
    fs::write(folder.path().join("large.csv"), format!("id,at\n{rows}")).unwrap();
    assert!(run(&folder, "run job.scl large.csv", "") == (0, format!("id,at\n{rows}"), String::new()));

    fs::write(folder.path().join("large.csv"), format!("id,at\n{rows}last,2024-01-31T10:00:00\n")).unwrap();
    fs::write(folder.path().join("job.scl"), "<data> | FromCSV | ParseDates 'at' | ToCSV DateTimeFormat: 'HH:mm zzz'")
        .unwrap();
    let (status, output, errors) = run(&folder, "run job.scl large.csv", "");
    assert!(status == 1 && output.is_empty() && errors.contains("line 200002"), "{errors}");
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_memory_is_an_error_like_any_other() {
    let folder = folder_with("Clone 'x' 40000000 | ArrayReverse | ArrayReverse | ArraySort | Length");
    let capped = ["-c", "ulimit -v 300000; exec \"$0\" run job.scl", env!("CARGO_BIN_EXE_datewright")];
    let done = Command::new("sh").args(capped).current_dir(&folder).env("RAYON_NUM_THREADS", "2").output().unwrap();
    assert_eq!(done.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&done.stderr).contains("more memory than there is"));
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn clean_stops_on_a_doubt_and_names_the_flag_that_settles_it() {
    let folder = folder_with("");
    let legacy = b"Konto;123456\n\nwhen;town\n03/04/2023;\xa3\xf3d\x9f\nSaldo;\n";
    fs::write(folder.path().join("bank.csv"), legacy).unwrap();
    for (flags, mentions) in
        [("", ["--encoding", "Łódź"]), (" --encoding windows-1250", ["--order DMY", "--skip-footer 1"])]
    {
        let (status, _, errors) = run(&folder, &format!("clean bank.csv -o out.csv{flags}"), "");
        assert!(status == 1 && mentions.iter().all(|part| errors.contains(part)), "{errors}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 3, "nothing is written");
    }
    let (status, _, errors) =
        run(&folder, "clean bank.csv -o out.csv --encoding windows-1250 --order dmy --explain", "");
    assert!(status == 0 && errors.contains("| ParseDates 'when' Order:"), "{errors}");
    assert_eq!(read(&folder, "out.csv"), "\u{feff}when;town\n2023-04-03;Łódź\n");
}

#[test]
fn the_output_has_the_format_of_its_name() {
    let folder = folder_with("");
    assert_eq!(run(&folder, "clean visits.csv --on-error skip -o a.xlsx", "").0, 0);
    assert_eq!(run(&folder, "run -e <data>|FromExcel a.xlsx -o b.jsonl.gz", "").0, 0);
    assert_eq!(run(&folder, "run -e <data> b.jsonl.gz", "").1, "{\"id\":\"a\",\"when\":\"2021-03-25\"}\n");
    assert_eq!(
        run(&folder, "clean b.jsonl.gz a.xlsx", "").1,
        "file,id,when\na.xlsx,a,2021-03-25\nb.jsonl.gz,a,2021-03-25\n"
    );
    assert_eq!(run(&folder, "run -e <data>|FromCSV|ToCSV visits.csv -o c.xlsx", "").0, 2);
}

#[test]
fn a_variable_is_text_and_moves_no_error() {
    let folder = folder_with("<who> + Nope");
    assert_eq!(run(&folder, "run -e <who> --var who='|Print=1", "").1, "'|Print=1\n");
    assert!(run(&folder, "run job.scl --var who=x", "").2.contains("job.scl:1:9"));
}

#[test]
fn detect_reports_as_json() {
    let (status, output, _) = run(&folder_with(""), "detect visits.csv --json", "");
    let report: serde_json::Value = serde_json::from_str(&output).unwrap();
    assert_eq!((status, &report["columns"][0]["counts"]["invalid"]), (0, &1.into()));
}

#[test]
fn no_file_is_two_of_the_inputs_and_outputs() {
    let folder = folder_with("FileRead 'visits.csv'");
    for (arguments, status) in [
        ("run job.scl visits.csv", 2),
        ("run job.scl --rejects visits.csv", 2),
        ("clean visits.csv", 2),
        ("detect ./visits.csv", 2),
        ("run job.scl", 1),
    ] {
        let appended = fs::File::options().append(true).open(folder.path().join("visits.csv")).unwrap();
        assert_eq!(
            command(&folder, arguments).stdout(appended).output().unwrap().status.code(),
            Some(status),
            "{arguments}"
        );
    }
    assert_eq!(run(&folder, "clean visits.csv -o ./visits.csv", "").0, 2);
    assert_eq!(run(&folder, "clean visits.csv -o new.csv --rejects ./new.csv", "").0, 2);
    assert_eq!(read(&folder, "visits.csv"), VISITS);
}

/// Starts a run that has opened its data and its output, and waits in the middle of its script for standard input.
#[cfg(unix)]
fn paused_run() -> (TempDir, std::process::Child) {
    let folder = folder_with("- <wait> = FileRead '/dev/stdin'\n- <data> | FromCSV");
    fs::write(folder.path().join("visits.csv"), VISITS.repeat(40_000)).unwrap();
    let mut child = command(&folder, "run job.scl visits.csv -o out.csv").spawn().unwrap();
    while fs::read_dir(&folder).unwrap().count() == 2 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    (folder, child)
}

#[cfg(unix)]
#[test]
fn a_run_that_is_ended_leaves_no_draft() {
    let (folder, mut child) = paused_run();
    let _open_input = child.stdin.take();
    // SAFETY: this only sends a signal to the test's own child.
    unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGTERM) };
    assert_eq!(child.wait().unwrap().code(), None);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_file_that_is_cut_short_is_an_error() {
    let (folder, child) = paused_run();
    fs::write(folder.path().join("visits.csv"), "").unwrap();
    let done = child.wait_with_output().unwrap();
    assert!(done.status.code() == Some(1) && String::from_utf8_lossy(&done.stderr).contains("cut short"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}
