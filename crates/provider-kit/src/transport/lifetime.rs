//! When a provider's process ends, and when it must not.

use std::io;
use std::time::Duration;

use tokio_util::sync::CancellationToken;
use tonic::{Request, Response, Status, async_trait};

use crate::protocol::plugin::Empty;
use crate::protocol::plugin::grpc_controller_server::GrpcController;

/// Long enough for the reply to Shutdown to leave. Terraform usually hangs up sooner.
const GRACE: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub(super) struct Lifetime(CancellationToken);

impl Lifetime {
    /// Ctrl-C reaches the whole process group. A provider that died of it would lose the object
    /// that it had just created, so it waits to hear from Terraform.
    pub fn begin() -> io::Result<Self> {
        let lifetime = Self(CancellationToken::new());
        #[cfg(unix)]
        {
            // The handler outlives this listener.
            drop(tokio::signal::unix::signal(
                tokio::signal::unix::SignalKind::interrupt(),
            )?);
            lifetime.end_with_parent();
        }
        #[cfg(windows)]
        std::mem::forget(tokio::signal::windows::ctrl_c()?);
        Ok(lifetime)
    }

    /// A Terraform that was killed never says Shutdown.
    #[cfg(unix)]
    fn end_with_parent(&self) {
        use std::os::unix::process::parent_id;
        let (parent, token) = (parent_id(), self.0.clone());
        // A thread, because methods that never yield can starve every task.
        std::thread::spawn(move || {
            while parent_id() == parent {
                std::thread::sleep(GRACE);
            }
            token.cancel();
            std::thread::sleep(5 * GRACE);
            std::process::exit(1);
        });
    }

    pub async fn ending(self) {
        self.0.cancelled().await;
    }

    pub async fn ended(self) {
        self.ending().await;
        tokio::time::sleep(GRACE).await;
    }
}

#[async_trait]
impl GrpcController for Lifetime {
    async fn shutdown(&self, _: Request<Empty>) -> Result<Response<Empty>, Status> {
        self.0.cancel();
        Ok(Response::new(Empty {}))
    }
}
