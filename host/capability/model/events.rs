//! Splits a stream of server-sent events into their data.

#[derive(Default)]
pub(super) struct Events {
    line: Vec<u8>,
    data: Vec<String>,
    /// A `\n` that follows belongs to the same line end, even if it comes in the next chunk.
    was_carriage_return: bool,
}

impl Events {
    /// The data of each event that these bytes complete. Comments and other fields are dropped.
    pub(super) fn push(&mut self, bytes: &[u8]) -> Vec<String> {
        let mut events = Vec::new();
        for &byte in bytes {
            match byte {
                b'\n' if self.was_carriage_return => {}
                b'\n' | b'\r' => events.extend(self.end_line()),
                _ => self.line.push(byte),
            }
            self.was_carriage_return = byte == b'\r';
        }
        events
    }

    fn end_line(&mut self) -> Option<String> {
        let line = std::mem::take(&mut self.line);
        if line.is_empty() {
            return Some(std::mem::take(&mut self.data).join("\n")).filter(|data| !data.is_empty());
        }
        let line = String::from_utf8_lossy(&line);
        let data = line.trim_start_matches('\u{feff}').strip_prefix("data:");
        self.data.extend(data.map(|data| data.trim().to_owned()));
        None
    }
}

#[cfg(test)]
mod tests {
    use super::Events;

    #[test]
    fn events_are_the_same_wherever_the_chunks_end() {
        let stream =
            "\u{feff}data: größe\r\n\r\n: keep-alive\n\nevent: e\rdata:a\r\ndata: b\r\rdata: cut";
        for size in 1..=stream.len() {
            let mut events = Events::default();
            let chunks = stream.as_bytes().chunks(size);
            assert_eq!(
                chunks.flat_map(|it| events.push(it)).collect::<Vec<_>>(),
                ["größe", "a\nb"]
            );
        }
    }
}
