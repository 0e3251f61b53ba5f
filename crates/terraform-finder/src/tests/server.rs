//! A loopback server that answers one request with given bytes.

use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread::{self, JoinHandle};

pub enum Then {
    Close,
    Stall,
}

pub struct Server {
    pub url: String,
    thread: JoinHandle<String>,
}

impl Server {
    pub fn answering(response: Vec<u8>, then: Then) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let thread = thread::spawn(move || {
            let (mut stream, _) = listener.accept().unwrap();
            let mut head = BufReader::new(&stream).lines().map(Result::unwrap);
            let request_line = head.next().unwrap();
            head.find(String::is_empty);
            // The client hangs up on an answer that it refuses.
            let _ = stream.write_all(&response);
            if let Then::Stall = then {
                let _ = io::copy(&mut stream, &mut io::sink());
            }
            request_line
        });
        Self { url, thread }
    }

    pub fn request_line(self) -> String {
        self.thread.join().unwrap()
    }
}

pub fn ok(declared_length: usize, body: &[u8]) -> Vec<u8> {
    let head = format!("HTTP/1.1 200 OK\r\nContent-Length: {declared_length}\r\n\r\n");
    [head.as_bytes(), body].concat()
}
