//! A second cloud, for a provider that reaches more than one.

use practice_cloud::{Cloud, Request};

use crate::{Console, Lab};

pub(crate) const TITLE: &str = "the second cloud";

impl Lab {
    /// Another cloud, with its own address, token and objects. It starts at the first use.
    ///
    /// The standing checks cover it. Its requests are among a [`Run`](crate::Run)'s, and only they
    /// have a [`Request::cloud`].
    pub fn second_cloud(&self) -> Console<'_> {
        let cloud = self.second.get_or_init(|| {
            let seed = self.number(0..=i64::MAX).cast_unsigned();
            self.must(Cloud::start(seed), "start a second cloud on loopback")
        });
        Console::new(self, cloud).titled(TITLE)
    }

    pub(crate) fn clouds(&self) -> impl Iterator<Item = &Cloud> {
        [&self.cloud].into_iter().chain(self.second.get())
    }

    /// The console of the cloud that has the object at `path`, or else of the first.
    pub(crate) fn cloud_with(&self, path: &str) -> Console<'_> {
        match self.second.get().and_then(|cloud| cloud.stored(path)) {
            Some(_) => self.second_cloud(),
            None => self.cloud(),
        }
    }

    pub(crate) fn request_counts(&self) -> [usize; 2] {
        [Some(&self.cloud), self.second.get()].map(|it| it.map_or(0, Cloud::request_count))
    }

    /// What both clouds have received since they had these counts, in order of arrival.
    pub(crate) fn requests_since(&self, [first, second]: [usize; 2]) -> Vec<Request> {
        let mut requests = self.cloud.requests(first);
        if let Some(cloud) = self.second.get() {
            for mut request in cloud.requests(second) {
                request.cloud = Some(TITLE);
                requests.push(request);
            }
            requests.sort_by_key(|request| request.arrived_us);
        }
        requests
    }
}
