fn main() -> std::process::ExitCode {
    wayword::run()
}
