//! The commands that go through WASI, as a guest written in Python or JavaScript would.

use wasip2::cli::{environment, stdout};
use wasip2::clocks::monotonic_clock;
use wasip2::filesystem::preopens;
use wasip2::filesystem::types::{Descriptor, DescriptorFlags, ErrorCode, NewTimestamp, OpenFlags, PathFlags};
use wasip2::sockets::network::{self, IpAddressFamily};
use wasip2::sockets::{instance_network, ip_name_lookup, tcp_create_socket, udp_create_socket};

pub fn run(command: &str) -> String {
    let (verb, path) = command.split_once(' ').unwrap_or((command, ""));
    match verb {
        "preopens" => format!("{:?}", preopens::get_directories().iter().map(|(_, name)| name).collect::<Vec<_>>()),
        "environment" => format!("{:?} {:?}", environment::get_environment(), environment::get_arguments()),
        "read" => match open(path, OpenFlags::empty(), DescriptorFlags::READ).and_then(|file| file.read(100, 0)) {
            Ok((bytes, _)) => String::from_utf8_lossy(&bytes).into_owned(),
            Err(_) => "refused".to_owned(),
        },
        "write" => verdict(open(path, OpenFlags::CREATE, DescriptorFlags::WRITE)),
        "truncate" => verdict(open(path, OpenFlags::TRUNCATE, DescriptorFlags::READ)),
        "resize" => verdict(open(path, OpenFlags::empty(), DescriptorFlags::READ).and_then(|file| file.set_size(0))),
        "overwrite" => {
            verdict(open(path, OpenFlags::empty(), DescriptorFlags::READ).and_then(|file| file.write(b"x", 0)))
        }
        "rename" => verdict(folder().and_then(|folder| folder.rename_at(path, &folder, "renamed"))),
        "link" => verdict(folder().and_then(|folder| folder.link_at(PathFlags::empty(), path, &folder, "linked"))),
        "symlink" => verdict(folder().and_then(|folder| folder.symlink_at(path, "symlinked"))),
        "remove" => verdict(folder().and_then(|folder| folder.unlink_file_at(path))),
        "mkdir" => verdict(folder().and_then(|folder| folder.create_directory_at(path))),
        "rmdir" => verdict(folder().and_then(|folder| folder.remove_directory_at(path))),
        "touch" => verdict(
            folder().and_then(|it| it.set_times_at(PathFlags::empty(), path, NewTimestamp::Now, NewTimestamp::Now)),
        ),
        "stat" => verdict(folder().and_then(|folder| folder.stat_at(PathFlags::SYMLINK_FOLLOW, path))),
        "lookup" => verdict(look_up(path)),
        "print" => {
            let stdout = stdout::get_stdout();
            loop {
                stdout.blocking_write_and_flush(&[b'x'; 4096]).expect("its output was closed");
            }
        }
        "hoard-files" => loop {
            std::mem::forget(open(path, OpenFlags::empty(), DescriptorFlags::READ).expect("it ran out of files"));
        },
        "tcp" => verdict(tcp_create_socket::create_tcp_socket(IpAddressFamily::Ipv4)),
        "udp" => verdict(udp_create_socket::create_udp_socket(IpAddressFamily::Ipv4)),
        "sleep" => loop {
            monotonic_clock::subscribe_duration(3_600_000_000_000).block();
        },
        "hoard" => loop {
            std::mem::forget(monotonic_clock::subscribe_duration(1));
        },
        _ => panic!("`{verb}` is no command"),
    }
}

fn open(path: &str, how: OpenFlags, access: DescriptorFlags) -> Result<Descriptor, ErrorCode> {
    folder()?.open_at(PathFlags::SYMLINK_FOLLOW, path, how, access)
}

fn folder() -> Result<Descriptor, ErrorCode> {
    Ok(preopens::get_directories().pop().ok_or(ErrorCode::NoEntry)?.0)
}

fn look_up(name: &str) -> Result<(), network::ErrorCode> {
    let addresses = ip_name_lookup::resolve_addresses(&instance_network::instance_network(), name)?;
    addresses.subscribe().block();
    addresses.resolve_next_address().map(drop)
}

fn verdict<T, E>(result: Result<T, E>) -> String {
    if result.is_ok() { "allowed" } else { "refused" }.to_owned()
}
