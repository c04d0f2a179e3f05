//! Visits every number and text of a value, so that hashing and checking a snapshot can miss no field.

use std::{collections::BTreeSet, fmt::Error};

use serde::{Serialize, Serializer, ser};

pub enum Leaf<'v> {
    Whole(u64),
    Single(f32),
    Double(f64),
    Text(&'v str),
}

/// `visit` also gets a hash of the fields and indices that lead to the leaf.
pub fn walk(value: &impl Serialize, mut visit: impl FnMut(u64, Leaf)) {
    value.serialize(Walker { visit: &mut visit, path: 0, items: 0 }).expect("it holds only what can be walked");
}

/// A sum over the leaves that are not zero. So neither the order of fields counts, nor one that is at its default, nor
/// the sign of a zero, on which platforms differ.
pub fn fingerprint(value: &impl Serialize) -> u64 {
    let mut sum = 0u64;
    walk(value, |path, leaf| {
        let bits = match leaf {
            Leaf::Whole(number) => number,
            Leaf::Single(number) => (number + 0.0).to_bits().into(),
            Leaf::Double(number) => (number + 0.0).to_bits(),
            Leaf::Text(text) => hash_of(text),
        };
        sum = sum.wrapping_add(if bits == 0 { 0 } else { mix(path, bits) });
    });
    sum
}

/// Each once.
pub fn texts_in<T: Serialize>(value: &T) -> impl Iterator<Item = String> + use<T> {
    let mut texts = BTreeSet::new();
    walk(value, |_, leaf| match leaf {
        Leaf::Text(text) if !texts.contains(text) => _ = texts.insert(text.to_owned()),
        _ => {}
    });
    texts.into_iter()
}

fn mix(so_far: u64, next: u64) -> u64 {
    let stir = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    stir(stir(so_far.wrapping_add(1)) ^ stir(next).rotate_left(29))
}

fn hash_of(text: &str) -> u64 {
    text.bytes().fold(0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

struct Walker<'v, F> {
    visit: &'v mut F,
    path: u64,
    items: u64,
}

impl<F: FnMut(u64, Leaf)> Walker<'_, F> {
    fn leaf(&mut self, leaf: Leaf) -> Result<(), Error> {
        (self.visit)(self.path, leaf);
        Ok(())
    }

    fn below<T: Serialize + ?Sized>(&mut self, step: u64, value: &T) -> Result<(), Error> {
        value.serialize(Walker { visit: &mut *self.visit, path: mix(self.path, step), items: 0 })
    }

    fn item<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        self.items += 1;
        self.below(self.items, value)
    }

    fn headed(mut self, leaf: Leaf) -> Result<Self, Error> {
        self.leaf(leaf).map(|()| self)
    }
}

macro_rules! whole_numbers {
    ($($method:ident $type:ty),*) => {$(
        fn $method(mut self, number: $type) -> Result<(), Error> {
            self.leaf(Leaf::Whole(number as u64))
        }
    )*};
}

type Name = &'static str;

impl<F: FnMut(u64, Leaf)> Serializer for Walker<'_, F> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = ser::Impossible<(), Error>;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    whole_numbers!(serialize_bool bool, serialize_char char);
    whole_numbers!(serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64);
    whole_numbers!(serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64);

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_f32(mut self, number: f32) -> Result<(), Error> {
        self.leaf(Leaf::Single(number))
    }

    fn serialize_f64(mut self, number: f64) -> Result<(), Error> {
        self.leaf(Leaf::Double(number))
    }

    fn serialize_str(mut self, text: &str) -> Result<(), Error> {
        self.leaf(Leaf::Text(text))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<(), Error> {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Result<(), Error> {
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        self.headed(Leaf::Whole(1))?.item(value)
    }

    fn serialize_unit(self) -> Result<(), Error> {
        Ok(())
    }

    fn serialize_unit_struct(self, _: Name) -> Result<(), Error> {
        Ok(())
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Result<(), Error> {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Result<(), Error> {
        self.headed(Leaf::Text(variant))?.item(value)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Self, Error> {
        self.headed(Leaf::Whole(length.ok_or(Error)? as u64))
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_tuple_variant(self, _: Name, _: u32, variant: Name, _: usize) -> Result<Self, Error> {
        self.headed(Leaf::Text(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap, Error> {
        Err(Error)
    }

    fn serialize_struct(self, _: Name, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    fn serialize_struct_variant(self, _: Name, _: u32, variant: Name, _: usize) -> Result<Self, Error> {
        self.headed(Leaf::Text(variant))
    }
}

macro_rules! compounds {
    ($($trait:ident::$method:ident($($name:ident)?) => |$walker:ident, $value:ident| $walk:expr;)*) => {$(
        impl<F: FnMut(u64, Leaf)> ser::$trait for Walker<'_, F> {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($name: Name,)? $value: &T) -> Result<(), Error> {
                let $walker = self;
                $walk
            }

            fn end(self) -> Result<(), Error> {
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeSeq::serialize_element() => |walker, value| walker.item(value);
    SerializeTuple::serialize_element() => |walker, value| walker.item(value);
    SerializeTupleStruct::serialize_field() => |walker, value| walker.item(value);
    SerializeTupleVariant::serialize_field() => |walker, value| walker.item(value);
    SerializeStruct::serialize_field(name) => |walker, value| walker.below(hash_of(name), value);
    SerializeStructVariant::serialize_field(name) => |walker, value| walker.below(hash_of(name), value);
}
