use super::*;
use std::sync::mpsc;
use std::time::{Duration, Instant};

const FOR_EVER: Duration = Duration::MAX;

#[test]
fn a_job_sends_progress_and_partial_results_before_its_last() {
    let (go_on, gate) = mpsc::channel::<()>();
    let mut job = Jobs::new(|| {}).spawn(move |worker| {
        worker.set_progress(0.5);
        worker.send_partial(1);
        _ = gate.recv();
        Ok(2)
    });
    assert_eq!(job.wait(FOR_EVER), Some(Update::Partial(1)));
    assert_eq!((job.progress(), job.is_over()), (Some(0.5), false));
    drop(go_on);
    assert_eq!(job.wait(FOR_EVER), Some(Update::Finished(2)));
    assert!(job.is_over());
}

#[test]
fn jobs_are_cancelled_singly() {
    let jobs = Jobs::new(|| {});
    let mut first = jobs.spawn(|worker| worker.pause(FOR_EVER));
    let (go_on, gate) = mpsc::channel::<()>();
    let mut second = jobs.spawn(move |worker| {
        _ = gate.recv();
        worker.cancel.check()
    });
    first.cancel();
    assert_eq!(first.wait(FOR_EVER), Some(Update::Abandoned));
    drop(go_on);
    assert_eq!(second.wait(FOR_EVER), Some(Update::Finished(())));
}

#[test]
fn a_queue_keeps_its_order_and_outlives_a_panic() {
    let jobs = Jobs::new(|| {});
    let mut queue = Queue::default();
    let (sender, order) = mpsc::channel();
    let later_sender = sender.clone();
    let (go_on, gate) = mpsc::channel::<()>();
    let _slow = jobs.spawn_in(&mut queue, move |_| {
        _ = gate.recv();
        Ok(sender.send("slow"))
    });
    let mut broken = jobs.spawn_in::<()>(&mut queue, |_| panic!("a bug"));
    let mut quick = jobs.spawn_in(&mut queue, move |_| Ok(later_sender.send("quick")));
    drop(go_on);
    quick.wait(FOR_EVER);
    assert_eq!(Vec::from_iter(order), ["slow", "quick"]);
    assert_eq!(broken.poll(), Some(Update::Abandoned));
    assert_eq!(jobs.take_panic().as_deref(), Some("a bug"));
}

#[test]
fn a_delay_counts_from_the_next_time_that_is_given() {
    let jobs = Jobs::new(|| {});
    let [one, two] = [1, 2].map(Duration::from_secs);
    let (mut timer, mut job) = (jobs.timer(one), jobs.spawn_after(two, |_| Ok(7)));
    let dropped = jobs.timer(10 * two);
    let start = Instant::now() + 100 * two;
    jobs.pass_time(start, || assert_eq!(timer.poll(), None));
    assert_eq!(jobs.next_deadline(), Some(start + one));
    jobs.pass_time(start + one, || assert_eq!(timer.latest(), Some(())));
    assert_eq!((job.poll(), jobs.next_deadline()), (None, Some(start + two)));
    jobs.pass_time(start + two, || drop(dropped));
    assert_eq!((job.wait(FOR_EVER), jobs.next_deadline()), (Some(Update::Finished(7)), None));
}
