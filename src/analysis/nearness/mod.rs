//! Which cells, or which rectangles, are near each other.

mod areas;
mod neighbourhoods;
mod partition;

pub(super) use areas::{AreaIndex, for_each_near_pair};
pub(super) use neighbourhoods::{BYTES_PER_NEIGHBOUR_CELL, Shares, shares};
pub(crate) use neighbourhoods::{differs_apart, for_each_neighbourhood, neighbourhood};
pub(crate) use partition::{BYTES_PER_CLUSTERED_CELL, Partition, clusters, clusters_on};
