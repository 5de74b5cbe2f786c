//! Reads packed objects, keeping every version on the way along a chain of deltas, as git does.
//!
//! gix keeps only the object that was asked for, so a walk through history undoes the same deltas
//! many times and takes twice as long. Anything unusual here gives None, and is left to gix.

use std::rc::Rc;

use foldhash::HashMap;
use gix::objs::Kind;
use gix::odb::pack::Bundle;
use gix::odb::pack::data::Entry;
use gix::odb::pack::data::entry::Header;
use gix::zlib::Inflate;

use super::Git;
use super::content::LARGEST_FILE;

/// Git refuses to write a longer chain.
const LONGEST_CHAIN: usize = 4095;
/// The cache holds between this many bytes and twice as many.
const GENERATION_BYTES: usize = 24 << 20;

/// The packs of a repository and of those that it borrows objects from, largest first.
#[derive(Default)]
pub(super) struct Packs(Vec<Bundle>);

/// The position of a pack, and an offset in it.
type Address = (usize, u64);
type Object = (Kind, Rc<Vec<u8>>);

pub(super) struct PackReader<'a> {
    packs: &'a Packs,
    inflate: Inflate,
    newer: HashMap<Address, Object>,
    older: HashMap<Address, Object>,
    newer_bytes: usize,
}

impl Git {
    pub(super) fn packs(&self) -> &Packs {
        self.packs.get_or_init(|| Packs::open(&self.repository.objects))
    }

    /// Whether `id` is the whole id of a packed commit. This is quick enough to ask of thousands.
    pub(super) fn has_packed_commit(&self, id: &str) -> bool {
        gix::ObjectId::from_hex(id.as_bytes()).is_ok_and(|id| {
            id.kind() == self.repository.objects.object_hash()
                && self.packs().kind(&id) == Some(Kind::Commit)
        })
    }
}

impl Packs {
    fn open(store: &gix::odb::Store) -> Self {
        if store.replacements().next().is_some() {
            return Self::default();
        }
        let alternates = store.alternate_db_paths().unwrap_or_default();
        let folders = alternates.into_iter().chain([store.path().to_owned()]);
        let files = folders.filter_map(|folder| folder.join("pack").read_dir().ok()).flatten();
        let indices = files.filter_map(|file| Some(file.ok()?.path())).filter(|path| {
            path.extension().is_some_and(|it| it == "idx")
                && path.is_file()
                && path.with_extension("pack").is_file()
        });
        let mut packs: Vec<_> =
            indices.filter_map(|path| Bundle::at(path, store.object_hash()).ok()).collect();
        packs.sort_by_key(|pack| std::cmp::Reverse(pack.index.num_objects()));
        Self(packs)
    }

    fn kind(&self, id: &gix::oid) -> Option<Kind> {
        let mut address = self.address(id)?;
        for _ in 0..=LONGEST_CHAIN {
            let entry = self.entry(address)?;
            match entry.header.as_kind() {
                Some(kind) => return Some(kind),
                None => address = self.base(address, &entry)?,
            }
        }
        None
    }

    fn address(&self, id: &gix::oid) -> Option<Address> {
        (0..self.0.len()).find_map(|pack| self.address_in(pack, id))
    }

    fn address_in(&self, pack: usize, id: &gix::oid) -> Option<Address> {
        let index = &self.0[pack].index;
        Some((pack, index.pack_offset_at_index(index.lookup(id)?)))
    }

    fn entry(&self, (pack, offset): Address) -> Option<Entry> {
        self.0[pack].pack.entry(offset).ok()
    }

    fn base(&self, (pack, _): Address, delta: &Entry) -> Option<Address> {
        match delta.header {
            Header::OfsDelta { base_distance } => {
                Some((pack, delta.checked_base_pack_offset(base_distance)?))
            }
            Header::RefDelta { base_id } => self.address_in(pack, &base_id),
            _ => None,
        }
    }
}

impl<'a> PackReader<'a> {
    pub(super) fn new(packs: &'a Packs) -> Self {
        let (newer, older) = Default::default();
        Self { packs, inflate: Inflate::default(), newer, older, newer_bytes: 0 }
    }

    /// None if it is not packed, is damaged, or is larger than any file that is read.
    pub(super) fn read(&mut self, id: &gix::oid) -> Option<Object> {
        let (mut address, mut deltas) = (self.packs.address(id)?, Vec::new());
        let (kind, mut data) = loop {
            if let Some(object) = self.cached(address) {
                break object;
            }
            let entry = self.packs.entry(address)?;
            if let Some(kind) = entry.header.as_kind() {
                let object = (kind, Rc::new(self.inflated(address, &entry)?));
                // Most commits are whole and are read once, so keeping them would only cost time.
                if kind != Kind::Commit || !deltas.is_empty() {
                    self.keep(address, &object);
                }
                break object;
            }
            if deltas.len() == LONGEST_CHAIN {
                return None;
            }
            let base = self.packs.base(address, &entry)?;
            deltas.push((std::mem::replace(&mut address, base), entry));
        };
        for (address, entry) in deltas.into_iter().rev() {
            data = Rc::new(apply_delta(&data, &self.inflated(address, &entry)?)?);
            self.keep(address, &(kind, Rc::clone(&data)));
        }
        Some((kind, data))
    }

    fn inflated(&mut self, (pack, _): Address, entry: &Entry) -> Option<Vec<u8>> {
        if entry.decompressed_size > LARGEST_FILE {
            return None;
        }
        let mut data = vec![0; entry.decompressed_size as usize];
        self.packs.0[pack].pack.decompress_entry(entry, &mut self.inflate, &mut data).ok()?;
        Some(data)
    }

    fn cached(&mut self, address: Address) -> Option<Object> {
        if let Some(object) = self.newer.get(&address) {
            return Some(object.clone());
        }
        let object = self.older.remove(&address)?;
        self.keep(address, &object);
        Some(object)
    }

    fn keep(&mut self, address: Address, object: &Object) {
        if self.newer_bytes > GENERATION_BYTES {
            (self.older, self.newer_bytes) = (std::mem::take(&mut self.newer), 0);
        }
        self.newer_bytes += object.1.len() + size_of::<(Address, Object, Vec<u8>)>();
        self.newer.insert(address, object.clone());
    }
}

/// A delta is the two lengths, and then instructions to copy from `base` or to insert bytes. See
/// `gitformat-pack(5)`.
fn apply_delta(base: &[u8], mut delta: &[u8]) -> Option<Vec<u8>> {
    let (base_length, length) = (read_length(&mut delta)?, read_length(&mut delta)?);
    if base_length != base.len() as u64 || length > LARGEST_FILE {
        return None;
    }
    let mut result = Vec::with_capacity(length as usize);
    while let Some(&instruction) = delta.split_off_first() {
        let bytes = match instruction {
            0 => return None,
            1..0x80 => delta.split_off(..usize::from(instruction))?,
            _ => {
                // Each of the low seven bits says that a byte follows: four of offset, three of size.
                let mut fields = [0; 8];
                for bit in (0..7).filter(|bit| instruction & (1 << bit) != 0) {
                    fields[bit] = *delta.split_off_first()?;
                }
                let fields = u64::from_le_bytes(fields);
                let (offset, size) = (fields as u32 as usize, (fields >> 32) as usize);
                base.get(offset..)?.get(..if size == 0 { 0x10000 } else { size })?
            }
        };
        if (result.len() + bytes.len()) as u64 > length {
            return None;
        }
        result.extend_from_slice(bytes);
    }
    (result.len() as u64 == length).then_some(result)
}

/// Seven bits a byte, lowest first, up to a byte whose top bit is clear.
fn read_length(delta: &mut &[u8]) -> Option<u64> {
    let mut length = 0;
    for shift in (0..63).step_by(7) {
        let byte = *delta.split_off_first()?;
        length |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(length);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_delta_copies_and_inserts_and_a_damaged_one_is_refused() {
        let delta = [6, 5, 0x91, 2, 3, 2, b'x', b'y'];
        assert_eq!(apply_delta(b"abcdef", &delta).unwrap(), b"cdexy");
        for length in 0..delta.len() {
            assert_eq!(apply_delta(b"abcdef", &delta[..length]), None);
        }
        assert_eq!(apply_delta(b"abcde", &delta), None);
        assert_eq!(apply_delta(b"abcdef", &[6, 3, 0x91, 4, 3]), None);
    }
}
