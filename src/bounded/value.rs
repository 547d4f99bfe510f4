//! The types that a board's cells may have.
//!
//! Some solutions keep a cell's old and new state in one value, so they need a second bit or a sign.

use std::fmt;

/// A type that can hold a cell: `bool`, or an integer that is 0 when dead and 1 when alive.
///
/// The trait is sealed.
pub trait CellValue: sealed::State + Copy + PartialEq + fmt::Debug + fmt::Display + Send + Sync {}

/// A [`CellValue`] with a spare bit: any primitive integer.
pub trait Integer: CellValue + sealed::Small {}

/// An [`Integer`] with a sign.
pub trait SignedInteger: Integer {}

mod sealed {
    pub trait State {
        const DEAD: Self;
        const ALIVE: Self;

        /// `a | b`.
        fn bits_of_both(a: Self, b: Self) -> Self;
    }

    /// Conversions for the few small numbers that the in-place methods keep in a cell.
    pub trait Small {
        fn from_small(number: i8) -> Self;
        fn to_small(self) -> i8;
    }
}

#[inline]
pub(super) fn is_dead_or_alive<C: CellValue>(value: C) -> bool {
    value == C::DEAD || value == C::ALIVE
}

#[inline]
pub(super) fn value_of<C: CellValue>(alive: bool) -> C {
    if alive { C::ALIVE } else { C::DEAD }
}

impl CellValue for bool {}

impl sealed::State for bool {
    const DEAD: bool = false;
    const ALIVE: bool = true;

    #[inline]
    fn bits_of_both(a: bool, b: bool) -> bool {
        a | b
    }
}

macro_rules! integers {
    (signed: $($Signed:ty),*; unsigned: $($Unsigned:ty),*) => {
        $(impl SignedInteger for $Signed {})*
        integers!($($Signed,)* $($Unsigned),*);
    };
    ($($Type:ty),*) => {$(
        impl CellValue for $Type {}
        impl Integer for $Type {}

        impl sealed::State for $Type {
            const DEAD: Self = 0;
            const ALIVE: Self = 1;

            #[inline]
            fn bits_of_both(a: Self, b: Self) -> Self {
                a | b
            }
        }

        impl sealed::Small for $Type {
            fn from_small(number: i8) -> Self {
                number as Self
            }

            fn to_small(self) -> i8 {
                self as i8
            }
        }
    )*};
}

integers!(signed: i8, i16, i32, i64, i128, isize; unsigned: u8, u16, u32, u64, u128, usize);
