//! The clipboard of a Wayland desktop that has neither Xwayland nor the data-control protocol.
//!
//! There only a focused window may use the clipboard, and the libraries that borrow ours are all
//! `unsafe` to call. The programs of wl-clipboard open a window of their own for an instant.

use lifeforms_core::{Job, Jobs, Message, Worded, message};
use std::io::{self, Write};
use std::process::{Child, Command, Stdio};

/// The job hands the text over, which takes until the compositor gives `wl-copy` the focus.
pub fn copy(text: String) -> Result<Job<()>, Message> {
    let child = Command::new("wl-copy")
        .args(["--type", "text/plain;charset=utf-8"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .map_err(explain)?;
    Ok(Jobs::new(|| {}).spawn(move |_| {
        if let Err(error) = feed(child, &text) {
            log::warn!("could not copy: {error}");
        }
        Ok(())
    }))
}

fn feed(mut child: Child, text: &str) -> io::Result<()> {
    let written = child.stdin.take().map_or(Ok(()), |mut input| input.write_all(text.as_bytes()));
    let status = child.wait()?;
    if status.success() { written } else { Err(io::Error::other(format!("wl-copy: {status}"))) }
}

/// `None` if there is no text on the clipboard.
pub fn paste() -> Result<Option<String>, Message> {
    let arguments = ["--no-newline", "--type", "text"];
    let output = Command::new("wl-paste").args(arguments).output().map_err(explain)?;
    Ok(output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned()))
}

fn explain(error: io::Error) -> Message {
    match error.kind() {
        io::ErrorKind::NotFound => {
            message!("on this desktop the clipboard needs the package wl-clipboard, or Xwayland")
        }
        _ => error.to_string().message(),
    }
}
