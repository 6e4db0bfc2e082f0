//! Asks the device whether it accepts something. Left to itself, wgpu panics over what it refuses.

use std::{
    pin::Pin,
    sync::{Mutex, PoisonError},
    task::{Context, Poll, Waker},
};

use wgpu::ErrorFilter;

pub(super) trait Answer: Future<Output = Option<wgpu::Error>> + wgpu::WasmNotSend {}

impl<T: Future<Output = Option<wgpu::Error>> + wgpu::WasmNotSend> Answer for T {}

pub(super) enum Trial {
    /// Only a browser takes a frame or two to answer. The lock is never taken: it keeps a renderer `Sync`.
    Waiting(Mutex<Pin<Box<dyn Answer>>>),
    Passed,
    Failed(String),
}

impl Trial {
    /// Does some work on the device, and catches the errors that it raises.
    pub(super) fn of<T>(device: &wgpu::Device, work: impl FnOnce() -> T) -> (T, Self) {
        // wgpu panics over an internal error that it catches from a browser's WebGPU.
        let is_webgpu = cfg!(target_arch = "wasm32") && device.adapter_info().backend == wgpu::Backend::BrowserWebGpu;
        let internal = (!is_webgpu).then(|| device.push_error_scope(ErrorFilter::Internal));
        let validation = device.push_error_scope(ErrorFilter::Validation);
        let made = work();
        let (invalid, unsupported) = (validation.pop(), internal.map(|scope| scope.pop()));
        // A driver's refusal of a shader comes first, as it makes the pipeline invalid too.
        let answer = async {
            match unsupported {
                Some(unsupported) => unsupported.await.or(invalid.await),
                None => invalid.await,
            }
        };
        let mut trial = Self::Waiting(Mutex::new(Box::pin(answer)));
        trial.poll();
        (made, trial)
    }

    /// Takes the answer, if it has come.
    pub(super) fn poll(&mut self) {
        let Self::Waiting(answer) = self else { return };
        let answer = answer.get_mut().unwrap_or_else(PoisonError::into_inner);
        match answer.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Pending => {}
            Poll::Ready(None) => *self = Self::Passed,
            Poll::Ready(Some(fault)) => *self = Self::Failed(on_one_line(&fault.to_string())),
        }
    }

    pub(super) fn is_waiting(&self) -> bool {
        matches!(self, Self::Waiting(_))
    }

    pub(super) fn failure(&self) -> Option<&str> {
        if let Self::Failed(cause) = self { Some(cause) } else { None }
    }
}

impl std::fmt::Debug for Trial {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Trial").field("failure", &self.failure()).finish_non_exhaustive()
    }
}

fn on_one_line(report: &str) -> String {
    let causes = report.split_once("Caused by:").map_or(report, |(_, causes)| causes);
    causes.lines().map(str::trim).filter(|line| !line.is_empty()).take(6).collect::<Vec<_>>().join(": ")
}
