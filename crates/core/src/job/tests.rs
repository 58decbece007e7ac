use super::*;
use std::sync::mpsc;
use std::time::Duration;

const FOR_EVER: Duration = Duration::MAX;

#[test]
fn a_job_sends_progress_and_partial_results_before_its_last() {
    let mut job = Jobs::new(|| {}).spawn(|worker| {
        worker.set_progress(0.5);
        worker.send_partial(1);
        worker.pause(FOR_EVER)?;
        Ok(2)
    });
    assert_eq!(job.wait(FOR_EVER), Some(Update::Partial(1)));
    assert_eq!((job.progress(), job.is_over()), (Some(0.5), false));
    job.hurry();
    assert_eq!(job.wait(FOR_EVER), Some(Update::Finished(2)));
    assert!(job.is_over());
}

#[test]
fn jobs_are_cancelled_singly() {
    let jobs = Jobs::new(|| {});
    let mut first = jobs.spawn(|worker| worker.pause(FOR_EVER));
    let mut second = jobs.spawn(|worker| worker.pause(FOR_EVER));
    first.cancel();
    assert_eq!(first.wait(FOR_EVER), Some(Update::Abandoned));
    second.hurry();
    assert_eq!(second.wait(FOR_EVER), Some(Update::Finished(())));
}

#[test]
fn a_queue_keeps_its_order_and_outlives_a_panic() {
    let jobs = Jobs::new(|| {});
    let mut queue = Queue::default();
    let (sender, order) = mpsc::channel();
    let later_sender = sender.clone();
    let slow = jobs.spawn_in(&mut queue, move |worker| {
        worker.pause(FOR_EVER)?;
        Ok(sender.send("slow"))
    });
    let mut broken = jobs.spawn_in::<()>(&mut queue, |_| panic!("a bug"));
    let mut quick = jobs.spawn_in(&mut queue, move |_| Ok(later_sender.send("quick")));
    slow.hurry();
    quick.wait(FOR_EVER);
    assert_eq!(Vec::from_iter(order), ["slow", "quick"]);
    assert_eq!(broken.poll(), Some(Update::Abandoned));
    assert_eq!(jobs.take_panic().as_deref(), Some("a bug"));
}
