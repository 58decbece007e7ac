//! The log: what went wrong, on standard error and in `lifeforms.log` in the config folder.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::Mutex;
use std::time::SystemTime;

/// A longer log is begun afresh at the next start.
const MAX_BYTES: u64 = 1 << 20;

pub fn start(config: &Path) {
    let mut log = fern::Dispatch::new()
        .level(log::LevelFilter::Warn)
        .filter(|record| record.target().starts_with("lifeforms"))
        .format(|output, text, record| {
            let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
            output.finish(format_args!("{seconds} {} {text}", record.level()));
        })
        // Unlike fern's own outputs, these never panic on a closed terminal or a full disk.
        .chain(lines_to(std::io::stderr()));
    if let Ok(file) = open(config) {
        log = log.chain(lines_to(file));
    }
    if log.apply().is_ok() {
        std::panic::set_hook(Box::new(|panic| log::error!("{panic}")));
    }
}

fn lines_to(output: impl Write + Send + 'static) -> fern::Output {
    let output = Mutex::new(output);
    fern::Output::call(move |record| {
        let line = format!("{}\n", record.args());
        if let Ok(mut output) = output.lock() {
            _ = output.write_all(line.as_bytes());
        }
    })
}

fn open(config: &Path) -> std::io::Result<File> {
    fs::create_dir_all(config)?;
    let file = File::options().create(true).append(true).open(config.join("lifeforms.log"))?;
    if file.metadata()?.len() > MAX_BYTES {
        file.set_len(0)?;
    }
    Ok(file)
}
