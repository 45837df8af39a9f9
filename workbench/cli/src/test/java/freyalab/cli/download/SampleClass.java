package freyalab.cli.download;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A made-up class, as Canvas and Moodle hand it to a teacher. */
public final class SampleClass {
    private record Member(String name, int id, boolean late, Tree files) {}

    private final List<Member> members = new ArrayList<>();

    /** @param files what the student uploaded; Canvas takes no folders, so put those into a zip */
    public SampleClass student(String name, int id, Tree files) {
        members.add(new Member(name, id, false, files));
        return this;
    }

    public SampleClass lateStudent(String name, int id, Tree files) {
        members.add(new Member(name, id, true, files));
        return this;
    }

    /** {@code Student One} becomes {@code studentone}. */
    public Tree canvasDownload() {
        var download = new Tree();
        for (Member member : members) {
            String name = member.name.toLowerCase(Locale.ROOT).replaceAll("(?U)\\W", "");
            String prefix = name + (member.late ? "_LATE_" : "_") + member.id + "_";
            member.files.forEach(
                    (file, bytes) -> download.with(prefix + (500_000 + download.size()) + "_" + file, bytes));
        }
        return download;
    }

    public Tree moodleDownload() {
        var download = new Tree();
        for (Member member : members) {
            download.with(member.name + "_" + member.id + "_assignsubmission_file/", member.files);
        }
        return download;
    }

    /** With the assignments {@code Essay (70)} and {@code Lab 1 (71)}, which is worth 50 points. */
    public Path canvasExport(Path file) throws IOException {
        var csv = new StringBuilder("""
                Student,ID,SIS User ID,SIS Login ID,Section,Essay (70),Lab 1 (71),Current Score
                ,,,,,Manual Posting,,
                    Points Possible,,,,,10.00,50.00,(read only)
                """);
        members.forEach(member -> csv.append("\"%s\",%s,,,Section A,8.00,,80.00\n".formatted(member.name, member.id)));
        return Files.writeString(file, csv, UTF_8);
    }

    /** In English, with a maximum grade of 100. */
    public Path moodleWorksheet(Path file) throws IOException {
        var csv = new StringBuilder("""
                \uFEFFIdentifier,"Full name",Status,Grade,"Maximum grade","Grade can be changed",\
                "Last modified (submission)","Last modified (grade)","Feedback comments"
                """);
        members.forEach(member -> csv.append("""
                "Participant %s","%s","Submitted for grading",,100.00,Yes,"Monday, 2 March 2026, 9:00 AM",-,
                """.formatted(member.id, member.name)));
        return Files.writeString(file, csv, UTF_8);
    }
}
